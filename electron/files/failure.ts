import { InputError, messageOf, UserError } from '../../shared/errors';

const REASONS: Record<string, string> = {
  ENOENT: 'There is no such file or folder.',
  ENOTDIR: 'There is no such folder.',
  EISDIR: 'This is a folder.',
  EACCES: 'You do not have permission.',
  EPERM: 'You do not have permission.',
  EROFS: 'The disk is read-only.',
  ENOSPC: 'The disk is full.',
  EDQUOT: 'Your disk quota is used up.',
  EFBIG: 'The file is larger than this disk allows.',
  EBUSY: 'Another program is using the file.',
};

const reasonOf = (error: unknown) => REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

export const readFailure = (path: string, error: unknown): InputError =>
  error instanceof InputError ? error.in(path) : new InputError(reasonOf(error), undefined, path);

export const writeFailure = (path: string, error: unknown): UserError =>
  new UserError(`${path} was not saved. ${reasonOf(error)} Nothing on disk has changed.`);
