import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../../electron/app/paths.ts';

/** Node starts a batch file, as npm and `daedal` are on Windows, only through a shell. */
export const spawnable = (command, args) =>
  process.platform === 'win32' && /^npm$|\.cmd$/.test(command)
    ? {
        command: `${command === 'npm' ? command : `"${command}"`} ${args.map((arg) => `"${arg}"`).join(' ')}`,
        args: [],
        shell: true,
      }
    : { command, args, shell: false };

export function run(program, words, options) {
  const { command, args, shell } = spawnable(program, words);
  const { status, error, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8', shell, ...options });
  if (error?.code === 'ENOENT') throw new Error(`This test needs ${program}. Install it, and put it on the PATH.`);
  if (status !== 0) throw new Error(`${program} ${words.join(' ')} failed.\n${error ?? ''}${stdout}${stderr}`);
  return stdout;
}

const fileIn = (folder, ending) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(ending)),
  );

function built(target, folder) {
  const output = join(folder, 'dist');
  run(process.execPath, ['build/package.js', target, '--fast', '--output', output], { cwd: ROOT });
  return fileIn(output, target);
}

/** The real dpkg and the package's own scripts, on a root that holds nothing else. */
export function dpkg(root, ...args) {
  const forced = '--force-script-chrootless,not-root,depends,bad-path';
  return run('dpkg', [`--root=${root}`, `--log=${join(root, 'dpkg.log')}`, forced, ...args]);
}

function withNpm(source, folder) {
  const project = join(folder, 'my project');
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], { cwd: project });
  return join(project, 'node_modules', '.bin', process.platform === 'win32' ? 'daedal.cmd' : 'daedal');
}

export const NPM_KINDS = ['npm pack', 'git URL'];

/** Each installs Daedal into an empty folder, and gives the path of its command. */
export const INSTALLERS = {
  installed: () => process.env.DAEDAL_INSTALLED,

  deb(folder) {
    const root = join(folder, 'root');
    for (const each of ['usr/bin', 'var/lib/dpkg']) mkdirSync(join(root, each), { recursive: true });
    dpkg(root, '--install', built('deb', folder));
    return join(root, 'usr/bin/daedal');
  },

  'tar.gz'(folder) {
    const app = join(folder, 'my programs');
    mkdirSync(app);
    run('tar', ['-xf', built('tar.gz', folder), '-C', app, '--strip-components=1']);
    return join(app, 'resources/bin/daedal');
  },

  'npm pack'(folder) {
    run('npm', ['pack', '--pack-destination', folder], { cwd: ROOT });
    return withNpm(fileIn(folder, '.tgz'), folder);
  },

  'git URL'(folder) {
    // A repository of the files as they are now, whether or not they are committed.
    const repository = join(folder, 'daedal.git');
    run('git', ['init', '--bare', repository]);
    const settings = ['-c', 'user.name=Test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgSign=false'];
    const git = (...args) =>
      run('git', [...settings, '--git-dir', repository, '--work-tree', ROOT, ...args], { cwd: ROOT });
    git('add', '--all');
    git('commit', '--quiet', '--message', 'All files');
    return withNpm(`git+${pathToFileURL(repository)}`, folder);
  },
};
