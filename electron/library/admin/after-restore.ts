import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { keyOf, RECORDS } from '../../../shared/library/paths';
import { writeFiles } from '../../files/write';
import { inBatches } from '../database/batches';
import { assetsAt } from '../store/catalog';
import { revisionAt } from '../store/history';
import type { Desk } from '../working-folder';
import { Holdings, type Held } from '../working/holdings';

/**
 * A working folder may have the only copy of what was checked in after a backup. Once that backup is restored, this
 * makes those files local changes, or new files, so that getting the latest leaves them alone.
 */
export async function keepWhatRestoreLost({ library: { db }, folder }: Desk): Promise<void> {
  const restores = db.selectFrom('events').where('asset', 'is', null).where('kind', '=', 'restored');
  const last = await restores.select(['time', 'detail']).orderBy('id', 'desc').limit(1).executeTakeFirst();
  if (!last) return;
  const [file, mark] = [join(folder.root, RECORDS, 'restored.json'), JSON.stringify({ version: 1, time: last.time })];
  if ((await readFile(file, 'utf8').catch(() => '')) === mark) return;

  const holdings = new Holdings(folder);
  const all = [...holdings.at([...holdings.stamps().keys()]).values()];
  const nameOf = ({ asset, revision, hash }: Pick<Held, 'asset' | 'revision'> & { hash: string | null }) =>
    `${asset} ${revision} ${hash}`;
  const revisions = await inBatches(
    all.map(({ asset }) => asset),
    (ids) => db.selectFrom('revisions').select(['asset', 'revision', 'hash']).where('asset', 'in', ids).execute(),
  );
  const known = new Set(revisions.map(nameOf));
  const lost = all.filter((held) => !known.has(nameOf(held)));
  const { revision } = JSON.parse(last.detail) as { revision: number };
  const there = await assetsAt(
    db,
    lost.map(({ path }) => path),
  );
  const rebased: Held[] = [];
  for (const { asset, path } of lost) {
    const base = there.get(keyOf(path))?.id === asset ? await revisionAt(db, asset, revision) : undefined;
    if (base?.hash) rebased.push({ ...base, hash: base.hash, path, stamp: null });
  }
  holdings.put(
    rebased,
    lost.map(({ asset }) => asset),
  );
  await writeFiles(new Map([[file, [Buffer.from(mark)]]]));
}
