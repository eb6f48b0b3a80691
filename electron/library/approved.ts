import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { messageOf, refuse } from '../../shared/errors';
import { dataFolder } from '../files/saved-copies';
import { writeFiles } from '../files/write';
import { withoutPassword } from './database/connect';
import type { WorkingFolder } from './working-folder';

// A working folder can arrive in a download and name any server, so the window connects only to those listed here.

const entry = v.object({ root: v.string(), library: v.string(), address: v.string() });
const list = v.object({ version: v.literal(1), folders: v.array(entry) });

const listFile = () => join(dataFolder(), 'libraries.json');

/** The working folders that this user has set up or approved on this machine, the last used first. */
export function approvedFolders(): v.InferOutput<typeof entry>[] {
  try {
    return existsSync(listFile()) ? v.parse(list, JSON.parse(readFileSync(listFile(), 'utf8'))).folders : [];
  } catch (error) {
    return refuse(
      `${listFile()} is damaged, or a newer Daedal wrote it (${messageOf(error)}). Delete it to start anew.`,
    );
  }
}

export const isApproved = ({ library, address }: WorkingFolder): boolean =>
  approvedFolders().some((each) => each.library === library && each.address === withoutPassword(address));

export async function approve({ root, library, address }: WorkingFolder): Promise<void> {
  await store([{ root, library, address: withoutPassword(address) }, ...foldersBut(root)]);
}

export const forget = (root: string): Promise<void> => store(foldersBut(root));

const foldersBut = (root: string) => approvedFolders().filter((each) => each.root !== root);

async function store(folders: v.InferOutput<typeof entry>[]): Promise<void> {
  mkdirSync(dataFolder(), { recursive: true });
  await writeFiles(new Map([[listFile(), [Buffer.from(`${JSON.stringify({ version: 1, folders }, null, 2)}\n`)]]]));
}
