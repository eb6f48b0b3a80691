import { renameSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { renamePatiently } from '../../../../electron/files/rename.ts';

vi.mock('node:fs', () => ({ renameSync: vi.fn() }));
afterEach(() => vi.restoreAllMocks());

test.each([
  ['win32', 'EPERM', 2, { tries: 3, failure: undefined }],
  ['win32', 'EBUSY', Infinity, { tries: 8, failure: 'EBUSY' }],
  ['win32', 'ENOENT', 2, { tries: 1, failure: 'ENOENT' }],
  ['linux', 'EPERM', 2, { tries: 1, failure: 'EPERM' }],
])('on %s, a rename that meets %s %d times', (platform, code, refusals, expected) => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
  const seen = { tries: 0 };
  renameSync.mockImplementation(() => {
    if (++seen.tries <= refusals) throw Object.assign(new Error(code), { code });
  });
  try {
    renamePatiently('new', 'old');
  } catch (error) {
    seen.failure = error.code;
  }
  expect(seen).toEqual(expected);
});
