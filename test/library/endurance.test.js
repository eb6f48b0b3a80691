import { randomBytes, randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { contentOf } from '../../electron/library/store/download.ts';
import { historyOf } from '../../electron/library/store/history.ts';
import { startPostgres } from './support/postgres.js';
import { checkIn, onBoth, studioOn } from './support/studio.js';
import { artistAt } from './support/working.js';

const LONG = 900_000;
const FILES = ['a.bin', 'deep/b.bin', 'deep/c.bin'];

onBoth((engine) => {
  test('of 20 processes that race for a lock, one wins', { timeout: LONG }, async () => {
    const studio = await studioOn(engine);
    await checkIn(studio.admin, { 'prize.txt': 'prize' });
    const desks = [];
    for (let at = 0; at < 20; at++) desks.push(await studio.desk(['ann', 'bob', 'lee'][at % 3]));
    const statuses = (await Promise.all(desks.map((desk) => desk.run('checkout', 'prize.txt')))).map(
      ({ status }) => status,
    );
    expect(statuses.toSorted()).toEqual([0, ...Array(19).fill(3)]);
    expect((await assetAt(studio.admin.db, 'prize.txt')).lock.folder).toBe(desks[statuses.indexOf(0)].folder.id);
  });

  test('kills at random points of 100 check-ins lose no acknowledged revision', { timeout: LONG }, async () => {
    const server = engine === 'postgres' && (await startPostgres());
    if (server) onTestFinished(() => server.stop());
    const studio = await studioOn(engine, server.port);
    const ann = artistAt(await studio.desk('ann', Object.fromEntries(FILES.map((path) => [path, 'first']))));
    await ann.add();
    const [written, acknowledged] = [new Map(), new Map()];
    // The delay hunts for the moment of the acknowledgement, so that kills land on both sides of it, and close by.
    let delay = 300;
    for (let round = 0; round < 100; round++) {
      const [comment, content] = [`Round ${round}`, randomBytes(100_000).toString('hex')];
      await ann.checkOut(...FILES);
      for (const path of FILES) ann.write(path, path + content);
      written.set(comment, content);
      const { child, done } = ann.start('checkin', '-m', comment, '--json', '--no-process');
      await Promise.race([done, sleep(randomInt(Math.round(delay * 0.7), Math.round(delay * 1.2)))]);
      if (server && round % 5 === 0) await server.kill().then(server.start);
      else child.kill('SIGKILL');
      const revision = (await done).rows[0]?.revision;
      if (revision) acknowledged.set(revision, comment);
      delay *= revision ? 0.85 : 1.08;
      for (const path of FILES) expect(ann.read(path)).toBe(path + content);
    }

    const { db } = studio.admin;
    const histories = await Promise.all(FILES.map(async (path) => historyOf(db, (await assetAt(db, path)).id)));
    const stored = histories.map((history) => history.map(({ revision, comment }) => [revision, comment]));
    expect(stored).toEqual(FILES.map(() => stored[0]));
    expect(stored[0]).toEqual(expect.arrayContaining([...acknowledged]));
    for (const { path, hash, comment } of histories.flat().filter(({ revision }) => revision > 1)) {
      expect(`${await contentOf(db, hash)}`).toBe(path + written.get(comment));
    }
    expect(acknowledged.size).toBeGreaterThan(5);
    expect(acknowledged.size).toBeLessThan(95);
    expect((await ann.run('verify')).status).toBe(0);
  });
});
