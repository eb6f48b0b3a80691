import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

/** Of every login of a test server, which listens on the loopback address alone. */
export const PASSWORD = 'for-tests-only';

/** The logins of a test server, with the role that each gets in a library. */
export const PEOPLE = { ada: 'admin', lee: 'lead', ann: 'artist', bob: 'artist', rae: 'reader' };

const DEBIAN = '/usr/lib/postgresql';
const isRoot = process.getuid?.() === 0;

function findPrograms() {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
  const folders = [...versions.map((each) => join(DEBIAN, each, 'bin')), ...process.env.PATH.split(delimiter)];
  return folders.find((folder) => ['initdb', 'initdb.exe'].some((name) => existsSync(join(folder, name))));
}

function programs() {
  if (!findPrograms() && isRoot) {
    const install = 'apt-get update -qq && apt-get install -qq --no-install-recommends postgresql';
    spawnSync(install, { shell: true, stdio: 'inherit', env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
  const folder = findPrograms();
  if (!folder) throw new Error("The library's tests need PostgreSQL. On Debian: sudo apt-get install postgresql");
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const urlOf = (port, user, database) => `postgres://${user}@127.0.0.1:${port}/${database}`;

/** Runs plain SQL as one login, and gives the result of the last statement. */
export async function plainSql(port, user, database, text) {
  const client = new pg.Client({ host: '127.0.0.1', port, user, database, password: PASSWORD });
  client.on('error', () => {});
  try {
    await client.connect();
    return [await client.query(`set search_path = daedal; ${text}`)].flat().at(-1);
  } finally {
    await client.end();
  }
}

/** An empty database that `ada` owns. Gives its name. */
export async function newDatabase(port) {
  const name = `studio_${randomBytes(5).toString('hex')}`;
  const client = new pg.Client({ host: '127.0.0.1', port, user: 'postgres', password: PASSWORD });
  await client.connect();
  await client.query(`create database ${name} owner ada`).finally(() => client.end());
  return name;
}

/** Gives everybody their role, once `ada` has made the library. */
export function grantRoles(port, database) {
  const others = Object.entries(PEOPLE).filter(([, role]) => role !== 'admin');
  return plainSql(
    port,
    'ada',
    database,
    others.map(([name, role]) => `grant ${database}_${role} to ${name}`).join(';'),
  );
}

/** A real server in a temporary folder. It can be killed, and started again on what it left. */
export async function startPostgres(settings = {}) {
  const [bin, port, folder] = [programs(), await freePort(), mkdtempSync(join(tmpdir(), 'daedal-postgres-'))];
  // PostgreSQL refuses to run as root.
  const idOf = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  const as = { cwd: folder, ...(isRoot && { uid: idOf('-u'), gid: idOf('-g') }) };
  if (isRoot) chownSync(folder, as.uid, as.gid);
  writeFileSync(join(folder, 'password'), PASSWORD);
  const init = '-D data -U postgres -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
  execFileSync(join(bin, 'initdb'), init.split(' '), as);
  const all = { port, listen_addresses: '127.0.0.1', unix_socket_directories: '', max_connections: 200, ...settings };
  const args = ['-D', 'data', ...Object.entries(all).flatMap(([name, value]) => ['-c', `${name}=${value}`])];
  let child, ended;

  async function start() {
    for (let tries = 0; tries < 1200; tries++) {
      // It ends at once while processes of a killed server linger.
      if (!child || child.exitCode !== null || child.signalCode) {
        child = spawn(join(bin, 'postgres'), args, { ...as, stdio: 'ignore' });
        ended = once(child, 'exit');
      }
      if (await plainSql(port, 'postgres', 'postgres', 'select 1').catch(() => false)) return;
      await sleep(50);
    }
    throw new Error(`PostgreSQL does not start in ${folder}.`);
  }

  /** Kills every process of the server, with no chance to finish anything. */
  async function kill() {
    child.kill('SIGSTOP');
    const backends = spawnSync('pgrep', ['-P', String(child.pid)], { encoding: 'utf8' }).stdout.match(/\d+/g) ?? [];
    for (const pid of backends) process.kill(Number(pid), 'SIGKILL');
    child.kill('SIGKILL');
    await ended;
  }

  async function stop() {
    spawnSync(join(bin, 'pg_ctl'), ['stop', '-D', 'data', '-m', 'immediate'], as);
    await ended;
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }

  await start();
  const logins = Object.entries(PEOPLE).map(
    ([name, role]) => `create role ${name} login password '${PASSWORD}' ${role === 'admin' ? 'createrole' : ''}`,
  );
  await plainSql(port, 'postgres', 'postgres', logins.join(';'));
  return { port, start, kill, stop };
}
