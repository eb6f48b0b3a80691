import { CircleArrowDown, CloudOff, Library, Lock, LockKeyholeOpen, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { fileNameOf } from '../../shared/library/paths';
import type { FileStatus } from '../../shared/library/status';
import { ActionButtons } from './action-button';
import { targetOf, type ActionId } from './actions';
import { LinkRemedy, linkWords } from './link-notice';
import { useLibrary } from './store';
import { isBehind, isDeleted, lockWords } from './words';

interface Standing {
  icon: LucideIcon;
  tone?: 'warning' | 'error' | 'accent';
  /** Follows the file's name. */
  words: string;
  remedies: ActionId[];
}

function standingOf(status: FileStatus): Standing {
  const { asset, have, local, isCheckedOut } = status;
  if (!asset) return { icon: Library, words: 'is not in the library.', remedies: ['add'] };
  if (isDeleted(status))
    return {
      icon: Library,
      tone: 'error',
      words: 'was deleted from the library.',
      remedies: ['undelete', 'getLatest'],
    };
  const held = !isCheckedOut && asset.lock && `is ${lockWords(asset.lock)}.`;
  if (isBehind(status)) {
    const latest = `the library has revision ${asset.revision}${have ? `, and this is revision ${have}` : ''}`;
    const remedies: ActionId[] = local === 'modified' ? ['merge', 'revert'] : ['getLatest', 'checkOut'];
    return {
      icon: CircleArrowDown,
      tone: 'warning',
      words: `is out of date: ${latest}.${held ? ` It ${held}` : ''}`,
      remedies,
    };
  }
  if (held) return { icon: Lock, tone: 'error', words: held, remedies: ['revert'] };
  if (isCheckedOut) return { icon: LockKeyholeOpen, words: 'is checked out by you.', remedies: ['checkIn', 'revert'] };
  const words =
    local === 'modified' ? 'is changed, and not checked out.' : 'is not checked out, so it cannot be saved.';
  return { icon: Lock, tone: 'warning', words, remedies: ['checkOut', 'revert'] };
}

/** Says how the active file stands to its library, before any edit, and offers the remedy. */
export function FileBar() {
  const { active, folder, problem, busy } = useLibrary(({ state }) => state) ?? {};
  if (!active || !folder) return null;
  const { path, status, isWritable } = active;
  const bar = (Icon: LucideIcon, tone: Standing['tone'], words: string, actions?: ReactNode) => (
    <section className="library-bar" aria-label="Library status" data-tone={tone}>
      <Icon size={14} />
      <span role="status" title={words}>
        <strong>{fileNameOf(path)}</strong> {words}
      </span>
      {busy ? <span className="ui-dim">{busy}…</span> : actions}
    </section>
  );
  if (status) {
    const { icon, tone, words, remedies } = standingOf(status);
    return bar(icon, tone, words, <ActionButtons ids={remedies} target={targetOf(status)} />);
  }
  const known = isWritable ? 'may be out of date.' : 'is not checked out, and may be out of date.';
  if (active.problem) return bar(CloudOff, 'warning', `${known} ${active.problem}`);
  if (folder.link === 'open' || folder.link === 'connecting')
    return bar(Library, undefined, `${known} Asking the library…`);
  return bar(CloudOff, 'warning', `${known} ${linkWords(folder, problem)}`, <LinkRemedy folder={folder} />);
}
