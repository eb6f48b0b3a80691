import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { setEmail } from '../../electron/library/admin/people.ts';
import { setMailServer } from '../../electron/library/workflow/mail-server.ts';
import { setState } from '../../electron/library/workflow/states.ts';
import { subscribe } from '../../electron/library/workflow/subscriptions.ts';
import { folderOf } from '../unit/support/workspace.js';
import { startMailServer } from './support/mail.js';
import { PASSWORD } from './support/postgres.js';
import { checkIn, startDaedal, studioOn } from './support/studio.js';

const hasKeyring = ['dbus-daemon', 'gnome-keyring-daemon', 'secret-tool'].every(
  (program) => !spawnSync(program, ['--version']).error,
);

/** A bus that starts no service by itself. */
const busIn = (at) => `<busconfig><type>session</type><listen>unix:path=${at('bus')}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`;

/** GNOME's key store, on a bus of its own in `home`. Gives the variables that lead to it. */
async function startKeyring(home) {
  const env = { ...homeAt(home), DBUS_SESSION_BUS_ADDRESS: `unix:path=${home('bus')}` };
  const start = (program, ...args) => {
    const child = spawn(program, args, { env: { PATH: process.env.PATH, ...env }, stdio: ['pipe', 'pipe', 'ignore'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
  const config = folderOf({ config: busIn(home) })('config');
  await once(start('dbus-daemon', `--config-file=${config}`, '--nofork', '--print-address').stdout, 'data');
  start('gnome-keyring-daemon', '--foreground', '--unlock', '--components=secrets').stdin.end('of the key store');
  const probe = () =>
    spawnSync('secret-tool', ['store', '--label=a', 'a', 'a'], { env: { ...process.env, ...env }, input: 'a' }).status;
  await expect.poll(probe, { timeout: 50_000 }).toBe(0);
  return env;
}

const homeAt = (home) => ({ HOME: home(), XDG_DATA_HOME: home(), XDG_RUNTIME_DIR: home(), DAEDAL_DATA: home() });

const runner =
  (at, env) =>
  (args, input = '') => {
    const { child, done } = startDaedal(['library', ...args], { cwd: at(), env: { ...env, PGPASSWORD: '' } });
    child.stdin.end(input);
    return done;
  };

const everythingIn = (...folders) =>
  folders
    .flatMap((at) => readdirSync(at(), { recursive: true }).map((name) => at(name)))
    .map((file) => (statSync(file).isFile() ? readFileSync(file, 'latin1') : ''))
    .join();

test.skipIf(!hasKeyring)("passwords go to the system's key store, and are used from there", async () => {
  const [at, home, { admin, addressFor }] = [folderOf(), folderOf(), await studioOn('postgres')];
  const [run, db] = [runner(at, await startKeyring(home)), ['--db', addressFor('ann')]];
  expect((await run(['login', ...db], 'wrong\n')).stderr).toMatch(/does not let you in/);
  expect(await run(['login', ...db], `${PASSWORD}\n`)).toMatchObject({ status: 0 });
  expect(await run(['init', ...db])).toMatchObject({ status: 0, stdout: expect.not.stringContaining(PASSWORD) });

  const password = 'pässword & "more"';
  const { mails, port } = await startMailServer({ password });
  await setMailServer(admin, { server: `smtp://post@127.0.0.1:${port}`, from: 'library@example.com' });
  await checkIn(admin, { a: 'a' });
  await setEmail(admin, 'ada', 'ada@example.com');
  await subscribe(admin, ['']);
  await setState(admin, [1], 'ready');
  expect((await run(['login', '--mail'], 'wrong')).stderr).toMatch(/does not let you in/);
  expect(await run(['login', '--mail'], password)).toMatchObject({ status: 0 });
  await run(['mail', '--send']);
  expect(mails).toHaveLength(1);

  expect(everythingIn(at, home)).not.toMatch(new RegExp(`${PASSWORD}|"more"`));
  expect((await run(['logout', '--json'])).rows).toMatchObject([{ removed: true }]);
  expect((await run(['status'])).stderr).toMatch(/does not let you in/);
});

test.skipIf(process.platform !== 'linux')('with no key store, login says so and stores nothing', async () => {
  const [at, { addressFor }] = [folderOf(), await studioOn('postgres')];
  expect(await runner(at, homeAt(at))(['login', '--db', addressFor('ann')], PASSWORD)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/No key store.*Nothing was stored.*PGPASSWORD/),
  });
  expect(everythingIn(at)).not.toContain(PASSWORD);
});
