import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Stopped } from '../../electron/library/progress.ts';
import { latestRevision } from '../../electron/library/store/history.ts';
import { sync } from '../../electron/library/working/sync.ts';
import { noise } from './support/noise.js';
import { onBoth, studioOn } from './support/studio.js';
import { artistAt, pairWith } from './support/working.js';

/** Stops the work the `count`th time that it could be stopped. */
function stoppingAt(count) {
  const throwIfAborted = () => {
    if (--count <= 0) throw new Stopped();
  };
  return { show() {}, signal: { throwIfAborted } };
}

const wasStopped = (work) =>
  work.then(
    () => false,
    (error) => error instanceof Stopped || Promise.reject(error),
  );

onBoth((engine) => {
  test('a check-in that is stopped at any point before it is stored leaves all as it was', async () => {
    const { ann } = await pairWith(engine, { 'a.bin': 'A', 'b.bin': 'B' });
    await ann.checkOut('a.bin', 'b.bin');
    for (const path of ['a.bin', 'b.bin']) ann.write(path, randomBytes(1_500_000));
    const before = await ann.status();
    let count = 1;
    while (await wasStopped(ann.checkIn([''], { watcher: stoppingAt(count++) }))) {
      expect([await latestRevision(ann.library.db), await ann.status()]).toEqual([1, before]);
    }
    expect(count).toBeGreaterThan(6);
    expect([await latestRevision(ann.library.db), await ann.status()]).toEqual([2, {}]);
  });

  test('a sync that is stopped at any point leaves whole files, and the next goes on', async () => {
    const { ann, bob } = await pairWith(engine, { 'a.bin': 'A', 'b.bin': 'B' });
    const files = { 'a.bin': randomBytes(600_000), 'b.bin': randomBytes(600_000) };
    await ann.change(files);
    const sizesSeen = new Set();
    for (let count = 1; await wasStopped(sync(bob, [''], { watcher: stoppingAt(count) })); count++) {
      expect(readdirSync(bob.at())).toEqual(['.daedal', 'a.bin', 'b.bin']);
      sizesSeen.add(
        Object.keys(files)
          .map((path) => readFileSync(bob.at(path)).length)
          .sort()
          .join(),
      );
    }
    expect([...sizesSeen]).toEqual(['1,1', '1,600000']);
    for (const path in files) expect(readFileSync(bob.at(path)).equals(files[path])).toBe(true);
    expect(await bob.status()).toEqual({});
  });

  test('a check-in that is stopped in its pipeline stands, and stores no broken product', async () => {
    const ann = artistAt(await (await studioOn(engine)).desk('ann', { 'gravel.png': noise(2048) }));
    const stopper = new AbortController();
    const show = (progress) => progress?.doing.startsWith('Making') && stopper.abort(new Stopped());
    const done = await ann.add(undefined, { process: true, watcher: { show, signal: stopper.signal } });
    expect(done).toMatchObject({
      revision: 1,
      notes: [expect.stringMatching(/^Not all.* You stopped it\. .*reprocess/)],
    });
    expect(await ann.library.db.selectFrom('products').selectAll().execute()).toEqual([]);
    expect(await ann.status()).toEqual({});
  });
});
