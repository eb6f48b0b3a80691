import { existsSync } from 'node:fs';
import { basename, dirname, join, parse } from 'node:path';
import { describe, nameOf } from '../../shared/collada/asset';
import type { Question } from '../../shared/ipc/workspace';
import { gatherChosen } from '../../shared/references/extract';
import { firstFew } from '../../shared/words';
import type { XmlElement } from '../../shared/xml/element';
import { extensionOf } from '../files/extension';
import type { Service } from '../workspace/feature';
import { missingIn } from '../workspace/loader';
import { extractTo } from './extract';
import { filesOutside, isArt } from './outside';
import { packageOf, writePackage } from './pack';

const MOST_NAMED = 6;
const MOST_OUTSIDE_NAMED = 20;

export const bullets = (names: string[], most = MOST_NAMED): string =>
  firstFew(names, most)
    .map((name) => `• ${name}`)
    .join('\n');

/** A name that was typed without its extension gets it, and the system has then not asked about replacing it. */
export async function chooseFile({ host }: Service, title: string, suggestion: string): Promise<string | null> {
  const extension = extensionOf(suggestion);
  const typed = await host.call('choosePath', { purpose: 'save', title, extensions: [extension], suggestion });
  if (!typed || extensionOf(typed) === extension) return typed;
  const path = `${typed}.${extension}`;
  return !existsSync(path) || (await host.call('ask', replacing([path]))) === 'replace' ? path : null;
}

export const replacing = (paths: string[]): Question => ({
  message: `${paths.length > 1 ? `${paths.length} files` : basename(paths[0])} will be replaced.`,
  detail: bullets(paths),
  choices: [{ id: 'replace', label: 'Replace' }],
});

export async function extractWithDialogs(service: Service, chosen: XmlElement[]): Promise<void> {
  const { host, workspace } = service;
  const { assets, opened } = workspace;
  const gathered = await service.inTurn(() => gatherChosen(assets, chosen));
  const needed = gathered.filter((asset) => !chosen.includes(asset)).map(describe);
  const canMove = opened.form !== 'archive' && assets.own.includes(chosen[0].document);
  const answer = await host.call('ask', {
    message: `Extract ${chosen.length > 1 ? `${chosen.length} assets` : `the ${describe(chosen[0])}`} to a new file?`,
    detail: [
      ...(needed.length ? [`These go along:\n${bullets(needed)}`] : []),
      `A copy leaves this file as it is.${canMove ? ' A move leaves a reference to the new file here.' : ''}`,
    ].join('\n\n'),
    choices: [{ id: 'copy', label: 'Copy…' }, ...(canMove ? [{ id: 'move', label: 'Move…' }] : [])],
  });
  const suggestion = join(dirname(workspace.path), `${nameOf(chosen[0]).replace(/[\\/:*?"<>|]/g, '_')}.dae`);
  const path = answer !== 'cancel' && (await chooseFile(service, 'Extract to', suggestion));
  if (!path) return;
  const { edits } = await service.inTurn(() => extractTo(workspace, chosen, path, answer === 'move'));
  if (edits.length) await service.edit(edits);
}

/** Shows what a package would take from outside the file's folder. Nothing that is not art goes unnamed. */
export async function mayTakeOutside(service: Service): Promise<boolean> {
  const outside = await service.inTurn(() => filesOutside(service.workspace.opened));
  if (!outside.length) return true;
  const [art, others] = [outside.filter(isArt), outside.filter((path) => !isArt(path))];
  const answer = await service.host.call('ask', {
    message: `Take ${outside.length > 1 ? `${outside.length} files` : 'a file'} from outside the project’s folder?`,
    detail: [
      others.length && `No image, model or shader, so perhaps private:\n${bullets(others, Infinity)}`,
      bullets(art, MOST_OUTSIDE_NAMED),
    ]
      .filter(Boolean)
      .join('\n\n'),
    choices: [{ id: 'take', label: 'Take' }],
  });
  return answer === 'take';
}

export async function packWithDialogs(service: Service): Promise<void> {
  const { host, workspace } = service;
  const { dir, name, base } = parse(workspace.path);
  const missing = await service.inTurn(() => missingIn(workspace.opened));
  const type = await host.call('ask', {
    message: `Pack ${base} with all that it needs?`,
    detail: missing.length
      ? `These are missing, and will be left out:\n${bullets(missing)}`
      : 'Its textures and referenced files are copied, and their paths rewritten.',
    choices: [
      { id: 'folder', label: 'Folder…' },
      { id: 'zae', label: 'ZAE…' },
      { id: 'kmz', label: 'KMZ…' },
    ],
  });
  if (type === 'cancel' || !(await mayTakeOutside(service))) return;
  const target = await (type === 'folder'
    ? host.call('choosePath', { purpose: 'folder', title: 'Pack into', suggestion: dir })
    : chooseFile(service, 'Pack as', join(dir, `${name}.${type}`)));
  if (!target) return;
  const packed = await service.inTurn(() => packageOf(workspace.opened, target));
  const replaced = type === 'folder' ? [...packed.writes.keys()].filter((path) => existsSync(path)) : [];
  if (!replaced.length || (await host.call('ask', replacing(replaced))) === 'replace') await writePackage(packed);
}
