import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { refuse } from '../../../shared/errors';
import { writeFailure } from '../../files/failure';
import { explained } from '../database/failures';
import { versionIn } from '../database/migrate';
import type { Library } from '../library';
import { unpacked } from '../store/download';
import { latestRevision } from '../store/history';
import { BackupWriter, isBackup, type Row } from './backup-file';
import { peopleIn } from './people';
import { contentPages, pagesOf, tablesIn } from './rows';

export interface BackedUp {
  revision: number;
  size: number;
  /** How many chunks were damaged in the library. They are copied as they are. */
  damaged: number;
}

/** Writes the library as it is at one moment. The file appears whole or not at all, and replaces only a backup. */
export async function backUp(library: Library, path: string): Promise<BackedUp> {
  const temporary = `${path}.${process.pid}.part`;
  try {
    const isOther = existsSync(path) && !((await stat(path)).isFile() && (await isBackup(path)));
    if (isOther) refuse(`${path} is there already, and is no backup.`);
    await mkdir(dirname(path), { recursive: true });
    const file = await open(temporary, 'w');
    const done = await copy(library, new BackupWriter(file))
      .then(async (done) => (await file.sync(), done))
      .finally(() => file.close());
    await rename(temporary, path);
    return { ...done, size: (await stat(path)).size };
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => {});
    const failure = explained(error);
    throw (failure as NodeJS.ErrnoException).syscall ? writeFailure(path, failure) : failure;
  }
}

async function copy(library: Library, writer: BackupWriter) {
  const { engine } = library;
  const write = (table: string, rows: Row[]) =>
    writer.write({ kind: 'rows', table, columns: Object.keys(rows[0]), rows: rows.map(Object.values) });
  const revision = await library.snapshot(async (db) => {
    await writer.write({ kind: 'start', schema: await versionIn(db, engine), time: new Date().toISOString() });
    for (const table of await tablesIn(db, engine)) {
      if (table === 'chunks' || table === 'people') continue;
      for await (const rows of pagesOf(db, engine, table)) await write(table, rows);
    }
    // PostgreSQL keeps the roles itself, outside of the table.
    const listed = await db.selectFrom('people').selectAll().execute();
    for (const person of await peopleIn(db, engine)) {
      await write('people', [{ ...listed.find(({ name }) => name === person.name), ...person }]);
    }
    return latestRevision(db);
  });
  // The bulk comes after the snapshot, which SQLite's writers wait for. A chunk is stored before anything names it.
  let damaged = 0;
  for await (const chunks of contentPages(library.db, 'chunks')) {
    damaged += chunks.filter(({ hash, data }) => !unpacked(hash, data)).length;
    await write('chunks', chunks);
  }
  await writer.write({ kind: 'end' });
  return { revision, damaged };
}
