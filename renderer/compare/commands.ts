import type { VersionSource } from '../../shared/ipc/compare';
import { runCommand } from '../shell/commands';
import type { Session } from '../store/session';
import { comparerOf } from './comparer';

const start = (channel: 'startComparing' | 'startMerging', source: VersionSource) => async (session: Session) => {
  await runCommand('panel-compare');
  await comparerOf(session).start(channel, source);
};

export const compareCommands = {
  compare: start('startComparing', 'file'),
  'compare-commit': start('startComparing', 'git'),
  'compare-offered': start('startComparing', 'offered'),
  merge: start('startMerging', 'file'),
  'merge-conflict': start('startMerging', 'git'),
};
