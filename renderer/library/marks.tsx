import {
  CircleArrowDown,
  CircleCheck,
  Cloud,
  FileQuestion,
  GitBranch,
  Lock,
  LockKeyholeOpen,
  Pencil,
  Plus,
  Star,
  Trash2,
  type LucideIcon,
} from 'lucide-react';
import type { Severity } from '../../shared/diagnostic';
import type { FileStatus } from '../../shared/library/status';
import '../ui/badge.css';
import { isBehind, isDeleted, lockWords, sentence } from './words';

interface Mark {
  icon: LucideIcon;
  tone?: Severity | 'accent';
  words: string;
  /** Shown beside the icon. */
  text?: string;
}

const LOCAL: Partial<Record<FileStatus['local'], Mark>> = {
  modified: { icon: Pencil, tone: 'accent', words: 'modified' },
  new: { icon: Plus, tone: 'accent', words: 'not in the library' },
  missing: { icon: FileQuestion, tone: 'error', words: 'missing from the working folder' },
  absent: { icon: Cloud, words: 'not fetched' },
};

/** All that there is to say of a file, what matters most first. */
export function marksOf(status: FileStatus): Mark[] {
  const { asset, local, have, isCheckedOut } = status;
  if (isDeleted(status)) return [{ icon: Trash2, tone: 'error', words: 'deleted' }];
  if (!asset && local === 'absent') return [{ icon: FileQuestion, tone: 'error', words: 'not in the library' }];
  const { lock, state, released = null, revision } = asset ?? {};
  const marks: (Mark | false | null | undefined)[] = [
    isCheckedOut && { icon: LockKeyholeOpen, tone: 'accent', words: 'checked out by you', text: 'You' },
    !isCheckedOut && lock && { icon: Lock, tone: 'error', words: lockWords(lock), text: lock.holder },
    isBehind(status) && {
      icon: CircleArrowDown,
      tone: 'warning',
      words: have ? `out of date: you have revision ${have} of ${revision}` : 'out of date',
    },
    LOCAL[local],
    state === 'ready' && { icon: CircleCheck, tone: 'info', words: 'ready for game', text: 'Ready' },
    state === 'final' && { icon: Star, tone: 'info', words: 'final', text: 'Final' },
    released !== null && { icon: GitBranch, tone: 'info', words: `branched: the game has revision ${released}` },
  ];
  return marks.filter((mark) => !!mark);
}

export function Marks({ status }: { status: FileStatus }) {
  return (
    <span className="library-marks">
      {marksOf(status).map(({ icon: Icon, tone, words, text }) => (
        <span
          key={words}
          className="ui-badge"
          role="img"
          aria-label={words}
          title={sentence(words)}
          data-tone={tone}
          data-text={text}
        >
          <Icon size={11} />
        </span>
      ))}
    </span>
  );
}
