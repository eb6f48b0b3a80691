import { dialog, type BrowserWindow } from 'electron';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { IMPORTED_EXTENSIONS } from '../../shared/formats/extensions';
import type { PathRequest, Question } from '../../shared/ipc/workspace';
import { extensionOf } from '../files/extension';

const ARCHIVES = ['zae', 'kmz'];
const COLLADA = ['dae', ...ARCHIVES];
const DAGOR = ['dag', 'blk'];
const IMPORTED = IMPORTED_EXTENSIONS.filter((extension) => !DAGOR.includes(extension));

/** Some systems match a filter's letter case exactly. */
const filter = (name: string, extensions: string[]) => ({
  name,
  extensions: extensions.flatMap((extension) => [extension, extension.toUpperCase()]),
});

/** Answers with the id of a choice, or with `cancel`. */
export async function ask(window: BrowserWindow, { message, detail, choices }: Question): Promise<string> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    title: 'Daedal',
    message,
    detail,
    buttons: [...choices.map(({ label }) => label), 'Cancel'],
    defaultId: 0,
    cancelId: choices.length,
    noLink: true,
  });
  return choices[response]?.id ?? 'cancel';
}

export async function showFailure(window: BrowserWindow, message: string, detail: string): Promise<void> {
  await dialog.showMessageBox(window, { type: 'error', title: 'Daedal', message, detail, buttons: ['OK'] });
}

export async function chooseFiles(window: BrowserWindow, folder?: string): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    defaultPath: folder,
    properties: ['openFile', 'multiSelections'],
    filters: [
      filter('3D files', [...COLLADA, ...IMPORTED, ...DAGOR]),
      filter('COLLADA', COLLADA),
      filter('Dagor', DAGOR),
      { name: 'All files', extensions: ['*'] },
    ],
  });
  return filePaths;
}

export async function choosePath(
  window: BrowserWindow,
  { purpose, title, extensions, suggestion }: PathRequest,
): Promise<string | null> {
  const filters = extensions && [filter(extensions.map((extension) => `.${extension}`).join(', '), extensions)];
  const options = { title, filters, defaultPath: suggestion };
  if (purpose === 'save') {
    const { canceled, filePath } = await dialog.showSaveDialog(window, {
      ...options,
      properties: ['showOverwriteConfirmation', 'createDirectory'],
    });
    return canceled ? null : filePath || null;
  }
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...options,
    properties: purpose === 'open' ? ['openFile'] : ['openDirectory', 'createDirectory'],
  });
  return filePaths[0] ?? null;
}

/** Where to save a copy of `source`: a .dae, or for an archive also one of its own kind. */
export async function chooseTarget(window: BrowserWindow, source: string): Promise<string | undefined> {
  const own = extensionOf(source);
  const allowed = ARCHIVES.includes(own) ? [own, 'dae'] : ['dae'];
  const fitted = (path: string) => {
    const extension = extensionOf(path);
    if (allowed.includes(extension)) return path;
    const isFormat = [...COLLADA, ...IMPORTED, ...DAGOR].includes(extension);
    return `${isFormat ? path.slice(0, -extension.length - 1) : path}.${allowed[0]}`;
  };
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: fitted(source.replace(/\.(collision|res)(?=\.blk$)/i, '')),
    properties: ['showOverwriteConfirmation', 'createDirectory'],
    filters: allowed.map((extension) => filter(`COLLADA (.${extension})`, [extension])),
  });
  if (canceled || !filePath) return undefined;
  const target = fitted(filePath);
  // The system has confirmed only the name that was typed.
  if (target === filePath || !existsSync(target)) return target;
  const answer = await ask(window, {
    message: `“${basename(target)}” already exists. Replace it?`,
    detail: target,
    choices: [{ id: 'replace', label: 'Replace' }],
  });
  return answer === 'replace' ? target : undefined;
}
