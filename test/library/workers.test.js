import { expect, onTestFailed, onTestFinished, test, vi } from 'vitest';
import { setPipeline } from '../../electron/library/making/define.ts';
import { reprocess } from '../../electron/library/making/reprocess.ts';
import { studio as model } from '../unit/support/collada.js';
import { gameWith, pipelinesOf } from './support/making.js';
import { startPostgres } from './support/postgres.js';
import { checkIn, onBoth, studioOn } from './support/studio.js';

const PATIENTLY = { timeout: 100_000, interval: 20 };

const boxes = (length) =>
  Object.fromEntries(Array.from({ length }, (_, at) => [`box${at}.dae`, model().replace('2.50', String(at))]));

const madeBy = ({ db }, step) =>
  db.selectFrom('products').select(['asset', 'maker']).where('steps', 'like', `%"${step}"%`).execute();

test('two workers share a reprocess, and finish it when one is killed', async () => {
  const { studio, admin, ann, bob } = await gameWith('postgres', boxes(30));
  await setPipeline(admin, 'mesh', 'default', [{ step: 'strips' }]);
  const doomed = bob.start('worker');
  expect(await reprocess(admin, { wait: false })).toMatchObject({ assets: 30, isQueued: true });
  // Its pipeline is held still, so that the worker is sure to die with a job in hand.
  await vi.waitFor(async () => expect(await madeBy(admin, 'strips')).not.toEqual([]), PATIENTLY);
  const [pipeline] = pipelinesOf(doomed.child.pid);
  process.kill(pipeline, 'SIGSTOP');
  onTestFailed(() => process.kill(pipeline, 'SIGKILL'));
  const survivor = ann.start('worker', '--until-idle');
  const count = async (where) =>
    Number((await studio.sql('ada', `select count(*) from daedal_jobs.job where ${where}`)).rows[0].count);
  await vi.waitFor(async () => expect(await count("state = 'completed'")).toBe(29), PATIENTLY);
  doomed.child.kill('SIGKILL');
  process.kill(pipeline, 'SIGKILL');

  expect((await survivor.done).status).toBe(0);
  const made = await madeBy(admin, 'strips');
  expect([made.length, new Set(made.map(({ asset }) => asset)).size]).toEqual([30, 30]);
  expect(new Set(made.map(({ maker }) => maker))).toEqual(new Set(['ann', 'bob']));
  expect([await count("state = 'completed'"), await count('retry_count > 0')]).toEqual([30, 1]);
  await expect(studio.sql('rae', 'delete from daedal_jobs.job')).rejects.toThrow('permission denied');
});

onBoth((engine) => {
  test('a reprocess finishes alone, remakes only what a pipeline change touches, and tells what is broken', async () => {
    const { studio, admin, ann, product } = await gameWith(engine, { ...boxes(2), 'torn.dae': '<', 'a.txt': 'a' });
    expect(await reprocess(ann.library, {})).toMatchObject({ assets: 4, broken: [{ path: 'torn.dae' }] });
    const ada = await studio.desk('ada');
    expect((await ada.run('pipeline', 'mesh', '--steps', 'strips')).stdout).toContain('default: strips');
    expect((await reprocess(ann.library, {})).assets).toBe(3);
    expect((await product('box0.dae')).steps).toEqual([{ step: 'strips', options: {} }]);

    // What the first pipeline made is still there to be used.
    await setPipeline(admin, 'mesh', 'default');
    const onOutcome = vi.fn();
    expect((await reprocess(ann.library, { onOutcome })).assets).toBe(3);
    expect([onOutcome.mock.calls.length, (await product('box0.dae')).steps[0].step]).toEqual([0, 'triangulate']);
    const { asset } = await product('a.txt');
    expect((await reprocess(ann.library, { force: true, assets: [asset] })).assets).toBe(1);
    await expect(reprocess(await studio.open('rae'), {})).rejects.toThrow('takes the role artist');
  });
});

test('on SQLite, a worker processes whatever check-ins leave, and stops when it is told to', async () => {
  const { admin, ann, bob } = await gameWith('sqlite', { 'a.txt': 'a' });
  const { child, done } = bob.start('worker', '--json');
  const count = async () => (await admin.db.selectFrom('products').select('id').execute()).length;
  await vi.waitFor(async () => expect(await count()).toBe(1), PATIENTLY);
  await ann.change({ 'a.txt': 'b' });
  await vi.waitFor(async () => expect(await count()).toBe(2), PATIENTLY);
  child.kill('SIGTERM');
  expect(await done).toMatchObject({ status: 0, rows: [{ revision: 1 }, { revision: 2 }] });
});

test('a worker outlasts a server that was killed', async () => {
  const server = await startPostgres({ fsync: 'off' });
  onTestFinished(() => server.stop());
  const studio = await studioOn('postgres', server.port);
  await checkIn(studio.admin, { 'a.txt': 'a' });
  const { output } = (await studio.desk('bob')).start('worker');
  await reprocess(studio.admin, { wait: false });
  await vi.waitFor(() => expect(output.stdout).toContain('a.txt'), PATIENTLY);
  await server.kill();
  await vi.waitFor(() => expect(output.stderr).toMatch(/cannot be reached.* Trying again/), PATIENTLY);
  await server.start();
  await checkIn(studio.admin, { 'b.txt': 'b' });
  await reprocess(studio.admin, { wait: false });
  await vi.waitFor(() => expect(output.stdout).toContain('b.txt'), PATIENTLY);
});
