import { execFile } from 'node:child_process';
import { basename, dirname } from 'node:path';
import { promisify } from 'node:util';
import { UserError } from '../../shared/errors';
import { LIMITS } from '../../shared/limits';

/** What git calls the last commit, and the two versions of a file in conflict that are not ours. */
const REVISIONS = { committed: 'HEAD', base: ':1', theirs: ':3' };

/** A version of the file from the repository that holds it. Undefined if there is none. */
export async function gitVersion(path: string, version: keyof typeof REVISIONS): Promise<Uint8Array | undefined> {
  // A repository's own settings can name a program for git to run as it reads the index, or a server to
  // fetch a missing version from. And Windows would look for git itself in the folder that it starts in.
  const env = { ...process.env, GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none' };
  const args = [
    '-C',
    dirname(path),
    '-c',
    'core.fsmonitor=false',
    'cat-file',
    'blob',
    `${REVISIONS[version]}:./${basename(path)}`,
  ];
  const options = {
    cwd: dirname(process.execPath),
    env,
    encoding: 'buffer',
    maxBuffer: LIMITS.fileBytes,
    windowsHide: true,
  } as const;
  try {
    return (await promisify(execFile)('git', args, options)).stdout;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (typeof code === 'number') return undefined;
    throw new UserError(code === 'ENOENT' ? 'Git is not installed, or is not on the PATH.' : `Git failed: ${message}`);
  }
}
