import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { setEmail } from '../../electron/library/admin/people.ts';
import { setMailServer } from '../../electron/library/workflow/mail-server.ts';
import { sendDue, waitingMail } from '../../electron/library/workflow/outbox.ts';
import { setState } from '../../electron/library/workflow/states.ts';
import { subscribe } from '../../electron/library/workflow/subscriptions.ts';
import { startMailServer } from './support/mail.js';
import { freePort } from './support/postgres.js';
import { checkIn, onBoth, studioOn } from './support/studio.js';

const PATIENTLY = { timeout: 50_000 };

/** Bob and Rae follow everything. */
async function studioWithMail(engine, port, user = '') {
  const studio = await studioOn(engine);
  await checkIn(studio.admin, { 'props/a.txt': 'a', 'props/b.txt': 'b' });
  await setMailServer(studio.admin, { server: `smtp://${user}127.0.0.1:${port}`, from: 'library@example.com' });
  for (const person of ['bob', 'rae']) {
    await setEmail(studio.admin, person, `${person}@example.com`);
    await subscribe(studio.admin, [''], person);
  }
  return studio;
}

const recipientsOf = (mails) => mails.map(({ to }) => to).sort();
const BOTH = ['bob@example.com', 'rae@example.com'];

onBoth((engine) => {
  test('each subscriber gets one mail, however many clients send', async () => {
    const { mails, port } = await startMailServer();
    const { admin, desk } = await studioWithMail(engine, port);
    const { run } = await desk('ann');
    await setState(admin, [1], 'ready');
    const runs = await Promise.all([1, 2, 3].map(() => run('mail', '--send', '--json')));
    expect(runs.reduce((sum, { rows }) => sum + rows[0].sent, 0)).toBe(2);
    expect(recipientsOf(mails)).toEqual(BOTH);
    expect(mails[0].text).toMatch(/Subject: Ready for game: a\.txt[^]*ada made props\/a\.txt ready for game/);

    await setState(admin, [1], 'not-ready');
    expect((await run('state', 'props', 'ready')).status).toBe(0);
    await expect.poll(() => waitingMail(admin.db), PATIENTLY).toEqual([]);
    expect(recipientsOf(mails.slice(2))).toEqual(BOTH);
    expect(mails[2].text).toContain('ann made props/b.txt');
    expect(mails[2].text).not.toContain('a.txt');
  });

  test('mail waits for a server that is away, and one bad address holds up no other', async () => {
    const port = await freePort();
    const { admin } = await studioWithMail(engine, port);
    await setState(admin, [1, 2], 'ready');
    expect(await sendDue(admin)).toMatchObject({ sent: 0, failures: { length: 2 } });
    const { mails } = await startMailServer({ port, rejects: 'bob@example.com' });
    expect(await sendDue(admin)).toEqual({ sent: 0, failures: [] });
    vi.setSystemTime(Date.now() + 61_000);
    onTestFinished(() => vi.useRealTimers());
    expect(await sendDue(admin)).toMatchObject({ sent: 1, failures: [expect.stringMatching(/No such person/)] });
    expect(await waitingMail(admin.db)).toMatchObject([{ person: 'bob', attempts: 2 }]);
    await setEmail(admin, 'bob', 'robert@example.com');
    await sendDue(admin, 'eager');
    expect(recipientsOf(mails)).toEqual(['rae@example.com', 'robert@example.com']);
    expect(mails[0].text).toContain('Subject: Ready for game: a.txt and 1 more');
  });

  test('a worker sends what is due', async () => {
    const { mails, port } = await startMailServer();
    const { admin, desk } = await studioWithMail(engine, port);
    await setState(admin, [1], 'ready');
    const { status, stderr } = await (await desk('ann')).run('worker', '--until-idle');
    expect(status, stderr).toBe(0);
    expect(recipientsOf(mails)).toEqual(BOTH);
  });

  test('a server that never answers does not stall a change of state', async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    await once(silent, 'listening');
    onTestFinished(() => void silent.close());
    const { admin, desk } = await studioWithMail(engine, silent.address().port);
    const connected = once(silent, 'connection');
    expect((await (await desk('ann')).run('state', 'props', 'ready')).status).toBe(0);
    const [socket] = await connected;
    // The command has ended, and its attempt has not. Nobody else may take that mail meanwhile.
    expect((await waitingMail(admin.db)).map(({ attempts, error }) => [attempts, error]).sort()).toEqual([
      [0, null],
      [1, null],
    ]);
    socket.destroy();
    await expect.poll(async () => (await waitingMail(admin.db)).every(({ error }) => error), PATIENTLY).toBe(true);
  });

  test("the mail server's password stays out of the library", async () => {
    const { mails, port } = await startMailServer({ password: 'letters' });
    const { admin } = await studioWithMail(engine, port, 'post%40example.com@');
    for (const server of ['smtp://post:letters@127.0.0.1', 'smtp://127.0.0.1?auth.pass=letters', 'http://127.0.0.1']) {
      await expect(setMailServer(admin, { server })).rejects.toThrow(/^(?!.*letters).*no password/);
    }
    await setState(admin, [1], 'ready');
    expect((await sendDue(admin)).failures).toEqual([expect.stringMatching(/DAEDAL_SMTP_PASSWORD/)]);
    vi.stubEnv('DAEDAL_SMTP_PASSWORD', 'letters');
    onTestFinished(() => vi.unstubAllEnvs());
    await sendDue(admin);
    expect(recipientsOf(mails)).toEqual(BOTH);
  });
});
