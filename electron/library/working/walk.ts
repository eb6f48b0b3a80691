import { readdirSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { LEDGER } from '../../../shared/library/making';
import { readFailure } from '../../files/failure';
import { stampOf, statsOf } from './stamps';

/** The files at any depth below a folder, with slashes. It enters no hidden folder and no build, and follows no link. */
export function filesBelow(top: string, prefix = ''): string[] {
  const [files, folders] = [[] as string[], ['']];
  try {
    for (const folder of folders) {
      const entries = readdirSync(join(top, folder), { withFileTypes: true });
      for (const entry of entries.some(({ name }) => name === LEDGER) ? [] : entries) {
        if (entry.isFile()) files.push(prefix + folder + entry.name);
        else if (entry.isDirectory() && entry.name[0] !== '.') folders.push(`${folder}${entry.name}/`);
      }
    }
  } catch (error) {
    throw readFailure(top, error);
  }
  return files;
}

/** The files on disk, and their stamps. */
export interface Survey {
  files: string[];
  stamps: number[];
}

/** It needs no library and no recent Node, so it can be made while those start. */
export function surveyOf(root: string, paths: readonly string[] = ['']): Survey {
  const found = paths.flatMap((path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    return stats?.isDirectory() ? filesBelow(join(root, path), path && `${path}/`) : stats ? [path] : [];
  });
  // The system looks up each step of a path, so a short one saves a quarter of the time.
  const prefix = root === process.cwd() ? '' : root + sep;
  const stampAt = (path: string) => {
    const stats = statsOf(prefix + path);
    return stats ? stampOf(stats) : -1;
  };
  const files = paths.length > 1 ? [...new Set(found)] : found;
  return { files, stamps: files.map(stampAt) };
}
