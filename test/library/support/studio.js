import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { describe, inject, onTestFinished } from 'vitest';
import { Library } from '../../../electron/library/library.ts';
import { assetsAt } from '../../../electron/library/store/catalog.ts';
import { commit } from '../../../electron/library/store/commit.ts';
import { store } from '../../../electron/library/store/upload.ts';
import { initFolder } from '../../../electron/library/working-folder.ts';
import { keyOf } from '../../../shared/library/paths.ts';
import { folderOf } from '../../unit/support/workspace.js';
import { grantRoles, newDatabase, PEOPLE, plainSql, urlOf } from './postgres.js';

/** The same tests, once for each database. */
export const onBoth = (tests) => describe.each(['sqlite', 'postgres'])('on %s', tests);

/** Starts the built command line. `done` gives its status, its output and its JSON lines. */
export function startDaedal(args, { cwd, env } = {}) {
  const child = spawn(process.execPath, [resolve('bin/daedal.cjs'), ...args], { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name in output) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const done = once(child, 'close').then(([status]) => {
    const rows = args.includes('--json')
      ? (output.stdout.match(/^.+(?=\n)/gm) ?? []).map((row) => JSON.parse(row))
      : [];
    return { status, ...output, rows };
  });
  return { child, output, done };
}

/**
 * A new library with the `PEOPLE` in their roles, which is closed when the test ends. SQLite waits without yielding,
 * so two connections of one process must not write at once.
 */
export async function studioOn(engine, port = inject('port')) {
  const database = engine === 'postgres' ? await newDatabase(port) : folderOf()('studio.sqlite');
  const addressFor = (user) => (engine === 'postgres' ? urlOf(port, user, database) : database);
  const closing = (library) => (onTestFinished(() => library.close()), library);
  const admin = closing(await Library.open(addressFor('ada'), { user: 'ada', create: true }));
  const people = Object.entries(PEOPLE).map(([name, role]) => ({ name, role }));
  await (engine === 'postgres' ? grantRoles(port, database) : admin.db.insertInto('people').values(people).execute());

  return {
    admin,
    addressFor,
    open: async (user) => closing(await Library.open(addressFor(user), { user })),
    /** Plain SQL, on PostgreSQL. */
    sql: (user, text) => plainSql(port, user, database, text),
    /** A working folder with these files in it. `run` runs `daedal library ...` there, and `start` does not wait. */
    async desk(user, files = {}) {
      const at = folderOf(files);
      const { folder, library } = await initFolder(at(), addressFor(user), { user });
      const start = (...args) => startDaedal(['library', ...args], { cwd: at(), env: { DAEDAL_USER: user } });
      return { at, folder, library: closing(library), start, run: (...args) => start(...args).done };
    },
  };
}

/** Where `checkIn` says that a user works. */
export const placeFor = ({ user }) => ({ folder: `${user}'s folder`, place: `${user}'s desk` });

/** Checks in on top of the latest, with no working folder. A file is its content, null, or `{ content, uses, type }`. */
export async function checkIn(library, files, comment = 'Work') {
  const known = await assetsAt(library.db, Object.keys(files));
  const changes = [];
  for (const [path, file] of Object.entries(files)) {
    const { content, ...rest } = file?.content === undefined ? { content: file } : file;
    const asset = known.get(keyOf(path));
    const hash = content === null ? null : (await store(library, [Buffer.from(content)])).hash;
    changes.push({ path, hash, ...rest, ...(asset && { base: { asset: asset.id, revision: asset.revision } }) });
  }
  return commit(library, { comment, changes, from: placeFor(library) });
}
