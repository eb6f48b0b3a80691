import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { libraryItems, nameOf } from '../../shared/collada/asset';
import type { Assets } from '../../shared/collada/assets';
import { hexBytes } from '../../shared/collada/image';
import { versionOf } from '../../shared/collada/root';
import type { Losses } from '../../shared/formats/write/losses';
import type { XmlElement } from '../../shared/xml/element';
import { extensionOf } from '../files/extension';
import { writeFiles, type FileWrites } from '../files/write';
import { packageOf } from '../references/pack';
import { missingIn, openFile, type Opened } from '../workspace/loader';
import { filesToSave } from '../workspace/save';
import type { Workspace } from '../workspace/workspace';
import type { ExportOptions } from './export';
import { selectionFiles } from './selection';

/** A DAE, ZAE or KMZ. These are made from the document and not from the decoded scene, so that they lose nothing. */
export async function asCollada(
  workspace: Workspace,
  path: string,
  options: ExportOptions,
  losses: Losses,
): Promise<FileWrites> {
  await workspace.completeForCollada();
  const chosen = chosenIn(workspace.assets, options, losses);
  if (extensionOf(path) === 'dae')
    return chosen ? selectionFiles(workspace, chosen, path) : filesToSave(workspace.opened, path);
  if (!chosen) return packed(workspace.opened, path, options, losses);
  const folder = await mkdtemp(join(tmpdir(), 'daedal-export-'));
  try {
    const extract = join(folder, `${parse(path).name}.dae`);
    await writeFiles(await selectionFiles(workspace, chosen, extract));
    return await packed(await openFile(extract), path, options, losses);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** A path's keys are those of nodes and of their instances. What lies inside an instance cannot go without the rest. */
function chosenIn(assets: Assets, { nodes, paths }: ExportOptions, losses: Losses): XmlElement[] | undefined {
  const fromPaths = paths?.map((path) => {
    const steps = path.split('/').map((step) => assets.element(Number(step)));
    const holder = steps.find(({ name }) => name === 'instance_node')?.parent;
    if (holder)
      losses.add('What is selected inside an instance goes with the whole node that instances it', nameOf(holder));
    return holder ?? steps[steps.length - 1];
  });
  const chosen = nodes?.map((key) => assets.element(key)) ?? fromPaths;
  return chosen && [...new Set(chosen)];
}

async function packed(opened: Opened, path: string, { location }: ExportOptions, losses: Losses): Promise<FileWrites> {
  for (const written of missingIn(opened)) losses.add('Files that are missing are left out', written);
  if (extensionOf(path) === 'kmz') noteWhatEarthIgnores(opened.assets, losses);
  return (await packageOf(opened, path, location)).writes;
}

function noteWhatEarthIgnores({ main, documents, own }: Assets, losses: Losses): void {
  const all = (kind: string) => documents.flatMap((document) => libraryItems(document, kind));
  const found = {
    'COLLADA 1.5': versionOf(main) === '1.5',
    animation: all('animation').length,
    'skins and morphs': all('controller').length,
    'references to other models': documents.length > own.length,
    'textures inside the document': all('image').some(hexBytes),
    'faces other than triangles': all('geometry').some((each) =>
      each.child('mesh')?.children.some(({ name }) => /^(poly|tristrips|trifans)/.test(name)),
    ),
  };
  const names = Object.entries(found).flatMap(([name, isThere]) => (isThere ? name : []));
  if (names.length)
    losses.add(
      `These are in the file, but Google Earth may not show them: ${names.join('; ')}. Run the KMZ fixer first`,
    );
}
