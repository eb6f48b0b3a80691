import { dirname, extname, join, parse, relative, sep } from 'node:path';
import { version } from '../../package.json';
import { Player } from '../../shared/animation/player';
import { libraryItems, nameOf } from '../../shared/collada/asset';
import { refuse } from '../../shared/errors';
import { EXPORT_FORMATS, isExportFormat } from '../../shared/formats/write';
import { Losses } from '../../shared/formats/write/losses';
import type { FormatWriter } from '../../shared/formats/write/subject';
import type { Location } from '../../shared/formats/write/location';
import { exporterOf } from '../../shared/ownership/owner';
import { DAEDAL, toolName } from '../../shared/ownership/tools';
import { Scene, type Path, type Placement } from '../../shared/scene/scene';
import type { Key } from '../../shared/xml/key';
import { extensionOf } from '../files/extension';
import { FreeNames } from '../files/free-names';
import { isSameFile } from '../files/tree';
import type { FileWrites } from '../files/write';
import { imageBytes } from '../workspace/image-bytes';
import type { Opened } from '../workspace/loader';
import { filesFolderOf } from '../workspace/save';
import { SceneView } from '../workspace/view';
import type { Workspace } from '../workspace/workspace';

export interface ExportOptions {
  /** The default is the one that the file shows. */
  scene?: Key;
  /** Only these, wherever they appear, with all below them. */
  nodes?: Key[];
  /** Or only these appearances. */
  paths?: Path[];
  location?: Location;
}

/** The files of an export, by the extension of `path`, and what that format cannot hold. Nothing is written yet. */
export async function prepareExport(
  workspace: Workspace,
  path: string,
  options: ExportOptions = {},
): Promise<{ writes: FileWrites; losses: string[] }> {
  const format = extensionOf(path);
  const { opened } = workspace;
  if (!isExportFormat(format))
    refuse(
      `Daedal cannot write ${extname(path) || 'a file without an extension'}. It writes .${Object.keys(EXPORT_FORMATS).join(', .')}.`,
    );
  if (options.location && format !== 'kmz') refuse('Only a .kmz has a location.');
  if ([workspace.path, ...sourcesOf(opened)].some((source) => isSameFile(source, path)))
    refuse(`The export would replace ${parse(path).base}, which it is made from. Give it another name.`);
  const losses = new Losses();
  const load = EXPORT_FORMATS[format].writer;
  if (load) return { writes: await fromScene(workspace, path, await load(), options, losses), losses: losses.list() };
  const { asCollada } = await import('./as-collada');
  return { writes: await asCollada(workspace, path, options, losses), losses: losses.list() };
}

const sourcesOf = ({ origin, loader, assets }: Opened) => [
  origin,
  ...loader.references(assets).flatMap(([, { path }]) => path ?? []),
];

async function fromScene(
  { opened, disk }: Workspace,
  path: string,
  write: FormatWriter,
  options: ExportOptions,
  losses: Losses,
): Promise<FileWrites> {
  const { assets } = opened;
  const scene = new Scene();
  const player = new Player(scene);
  const view = new SceneView(opened, {
    update(update) {
      scene.apply(update);
      player.learn(update);
    },
    mesh: (mesh) => scene.apply({ items: [mesh] }),
  });
  await view.show(options.scene === undefined ? undefined : assets.element(options.scene));
  const shown = shownOf(opened, scene, options);
  for (const instance of shown.flatMap(({ node }) => node.instances))
    if (instance.kind === 'missing') losses.add('References that are missing or muted are left out', instance.url);
  for (const { name } of assets.main.root.children)
    if (/^library_(physics|kinematics)_models$/.test(name))
      losses.add('Physics, collision shapes and kinematics are left out');
  for (const other of libraryItems(assets.main, 'visual_scene'))
    if (other.key !== scene.root?.step && !scene.get('node', other.key))
      losses.add('Other scenes are left out', nameOf(other));

  const writes = new Map<string, Uint8Array[]>([[path, []]]);
  const names = new FreeNames();
  for (const source of sourcesOf(opened)) names.take(source);
  const pixels = () => import('../../shared/textures/magick');
  const main = await write({
    ...{ scene, player, shown, losses },
    name: parse(path).name,
    generator: `${DAEDAL} ${version}`,
    hasLinearColors: toolName(exporterOf(assets.main)) === 'Blender',
    imageBytes: (image) => imageBytes(opened, image),
    decode: async (bytes) => (await pixels()).decode(disk, bytes),
    encodePng: async (image) => (await pixels()).encodePng(disk, image),
    beside(kind, name, pieces) {
      const file = names.take(join(kind === 'texture' ? filesFolderOf(path) : dirname(path), name));
      writes.set(file, pieces);
      return relative(dirname(path), file).replaceAll(sep, '/');
    },
  });
  return writes.set(path, main);
}

function shownOf({ assets }: Opened, scene: Scene, { nodes, paths }: ExportOptions): Placement[] {
  const all = scene.root?.subtree() ?? [];
  if (!nodes && !paths) return all;
  const placed = (key: Key) =>
    scene.placementsOf(key).length
      ? scene.placementsOf(key)
      : refuse(`The node "${nameOf(assets.element(key))}" is not in the scene.`);
  const chosen = new Set([
    ...(nodes ?? []).flatMap(placed),
    ...(paths ?? []).map((path) => scene.at(path) ?? refuse('The selection is no longer in the scene.')),
  ]);
  for (const each of all) if (each.parent && chosen.has(each.parent)) chosen.add(each);
  return all.filter((each) => chosen.has(each));
}
