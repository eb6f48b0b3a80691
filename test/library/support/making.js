import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '../../../electron/library/making/build/build.ts';
import { productsOf } from '../../../electron/library/making/products.ts';
import { assetAt } from '../../../electron/library/store/catalog.ts';
import { setState } from '../../../electron/library/workflow/states.ts';
import { dae, effect, instance, material, node } from '../../unit/support/collada.js';
import { mapped } from '../../unit/support/materials.js';
import { folderOf } from '../../unit/support/workspace.js';
import { studioOn } from './studio.js';
import { artistAt } from './working.js';

/** A triangle that wears an image. */
export const textured = (uri, parts = {}) =>
  dae({
    tool: 'Maya 8.0 | ColladaMaya v3.02',
    images: `<image id="picture"><init_from>${uri}</init_from></image>`,
    effects: effect(
      'Oak',
      '<lambert><diffuse><texture texture="sampler" texcoord="UV"/></diffuse></lambert>',
      '<newparam sid="surface"><surface type="2D"><init_from>picture</init_from></surface></newparam>' +
        '<newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>',
    ),
    materials: material('Oak'),
    geometries: mapped([0]),
    scene: node('Lid', instance('#triangle', '#Oak')),
    ...parts,
  });

/** Ann with these files added and not processed, Bob with them fetched, and a folder to build into. */
export async function gameWith(engine, files, ready = []) {
  const studio = await studioOn(engine);
  const [ann, bob] = [artistAt(await studio.desk('ann', files)), artistAt(await studio.desk('bob'))];
  await ann.add();
  await bob.sync();
  const { admin } = studio;
  const ids = (...paths) => Promise.all(paths.map(async (path) => (await assetAt(admin.db, path)).id));
  await setState(ann.library, await ids(...ready), 'ready');
  const out = folderOf();
  return {
    ...{ studio, admin, ann, bob, ids, out },
    build: (platform, library = ann.library) => build(library, out(), platform),
    read: (path) => readFileSync(out(path), 'utf8'),
    manifest: () => JSON.parse(readFileSync(out('manifest.json'))),
    async product(path) {
      const { id, revision } = await assetAt(admin.db, path);
      return (await productsOf(admin.db, id, revision)).at(-1);
    },
  };
}

/** Every file below a folder, with its bytes. */
export const treeOf = (top) =>
  Object.fromEntries(
    readdirSync(top, { recursive: true })
      .filter((path) => statSync(join(top, path)).isFile())
      .sort()
      .map((path) => [path, readFileSync(join(top, path), 'latin1')]),
  );

export const builtFiles = (top) =>
  Object.keys(treeOf(top)).filter((path) => !/^(\.daedal-build|manifest)\.json$/.test(path));

/** By the layout in Khronos's specification. */
export function ktx2Header(bytes) {
  const [width, height, levels, descriptor] = [20, 24, 40, 48].map((at) => bytes.readUInt32LE(at));
  const encoding = { 163: 'etc1s', 166: 'uastc' }[bytes[descriptor + 12]];
  return {
    magic: bytes.toString('latin1', 1, 7),
    width,
    height,
    levels,
    encoding,
    isSrgb: bytes[descriptor + 14] === 2,
  };
}

/** The ids of the pipeline's processes that a process has started, at any depth. */
export function pipelinesOf(pid) {
  const children = (...more) =>
    spawnSync('pgrep', ['-P', String(pid), ...more], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? [];
  return [...children('-f', 'run-jobs').map(Number), ...children().flatMap(pipelinesOf)];
}
