import { posix } from 'node:path';
import { fileNameOf, movesWords } from '../../../shared/library/paths';
import { deleteFiles, undelete as undeleteFiles } from '../../library/working/delete';
import { move as moveFiles } from '../../library/working/move';
import type { Common } from '../command';
import { atDesk } from './here';
import { reportCheckIn } from './report';

interface Options extends Common {
  message?: string;
}

export const move = (source: string, others: string[], options: Options): Promise<void> =>
  atDesk([source, ...others], async (desk, named) => {
    const place = named.pop()!;
    const isFolder = named.length > 1 || /[\\/]$/.test(others[0]);
    const moves = named.map((from) => ({ from, to: isFolder ? posix.join(place, fileNameOf(from)) : place }));
    reportCheckIn(options, await moveFiles(desk, moves, options.message ?? `Move ${movesWords(moves)}`));
  });

export const remove = (paths: string[], options: Options & { force?: boolean }): Promise<void> =>
  atDesk(paths, async (desk, named) => {
    const comment = options.message ?? `Delete ${named.join(', ')}`;
    reportCheckIn(options, await deleteFiles(desk, named, comment, options.force));
  });

export const undelete = (paths: string[], options: Options): Promise<void> =>
  atDesk(paths, async (desk, named) =>
    reportCheckIn(options, await undeleteFiles(desk, named, options.message ?? `Undelete ${named.join(', ')}`)),
  );
