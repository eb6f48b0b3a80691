import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import * as v from 'valibot';
import { messageOf, refuse } from '../../shared/errors';
import { checkedPath, RECORDS } from '../../shared/library/paths';
import type { Place } from '../../shared/library/types';
import { pathWithin, realPathOf } from '../files/paths';
import { writeFiles } from '../files/write';
import { isPostgres, withoutPassword } from './database/connect';
import { Library, type Opening } from './library';
import { FOLDER_RECORD as RECORD, rootOf } from './root';

export const DEFAULT_DATABASE = join(RECORDS, 'library.sqlite');

/** `database` is a URL without its password, or a path, which is relative if it lies inside the folder. */
const folderRecord = v.object({ version: v.literal(1), id: v.string(), library: v.string(), database: v.string() });

/** One person's copy of a library's files. */
export interface WorkingFolder {
  root: string;
  id: string;
  /** The library's id. */
  library: string;
  address: string;
}

/** A working folder with its library open. */
export interface Desk {
  folder: WorkingFolder;
  library: Library;
}

/** The working folder that holds a file or folder. It reads the local disk alone. */
export function workingFolderOf(path: string): WorkingFolder | undefined {
  const root = rootOf(realPathOf(path));
  return root === undefined ? root : read(root);
}

function read(root: string): WorkingFolder {
  try {
    const { id, library, database } = v.parse(folderRecord, JSON.parse(readFileSync(join(root, RECORD), 'utf8')));
    return { root, id, library, address: addressOf(database, root) };
  } catch (error) {
    return refuse(`${join(root, RECORD)} is damaged, or a newer Daedal wrote it: ${messageOf(error)}`);
  }
}

export function addressOf(database: string, base: string): string {
  if (isPostgres(database)) return database;
  if (/^[a-z][\w+]+:\/\//i.test(database)) refuse('A library is in an SQLite file, or at a postgres:// URL.');
  return resolve(base, database);
}

/**
 * Makes `path` a working folder of the library at `address`, and that library if there is none. A working folder
 * can be pointed at a new address of its own library, as after a restore.
 */
export async function initFolder(path: string, address?: string, opening: Opening = {}) {
  const [root, known] = [realPathOf(path), workingFolderOf(path)];
  if (known && known.root !== root) refuse(`${root} is inside the working folder ${known.root} already.`);
  address ??= known?.address ?? join(root, DEFAULT_DATABASE);
  if (!known && !isPostgres(address)) mkdirSync(dirname(address), { recursive: true });
  const library = await Library.open(address, { ...opening, create: !known });
  try {
    const folder = { root, id: known?.id ?? randomUUID(), library: known?.library ?? library.id, address };
    requireOwn(folder, library);
    const database = isPostgres(address)
      ? withoutPassword(address)
      : (pathWithin(root, realPathOf(address)) ?? address);
    const record = { version: 1, id: folder.id, library: library.id, database };
    mkdirSync(join(root, RECORDS), { recursive: true });
    await writeFiles(new Map([[join(root, RECORD), [Buffer.from(`${JSON.stringify(record, null, 2)}\n`)]]]));
    return { folder: read(root), library };
  } catch (error) {
    await library.close();
    throw error;
  }
}

export async function openLibraryOf(folder: WorkingFolder, opening?: Opening): Promise<Library> {
  const library = await Library.open(folder.address, opening);
  if (library.id !== folder.library) await library.close();
  requireOwn(folder, library);
  return library;
}

function requireOwn(folder: WorkingFolder, library: Library) {
  if (library.id === folder.library) return;
  refuse(`${folder.root} is a working folder of another library than the one in ${withoutPassword(library.address)}.`);
}

export const placeOf = ({ id, root }: WorkingFolder): Place => ({ folder: id, place: `${hostname()}:${root}` });

export const diskPath = ({ root }: WorkingFolder, path: string): string => join(root, ...checkedPath(path).split('/'));

/** The library's name for a file or folder on disk: '' for the top, and nothing for one outside. */
export function libraryPath({ root }: WorkingFolder, path: string): string | undefined {
  return (
    pathWithin(root, join(realPathOf(dirname(resolve(path))), basename(resolve(path)))) ??
    pathWithin(root, realPathOf(path))
  );
}
