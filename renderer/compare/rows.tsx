import { GitMerge, Minus, Pencil, Plus } from 'lucide-react';
import { ToggleButton } from 'react-aria-components';
import type { DifferenceRow } from '../../shared/ipc/compare';
import type { Conflict } from '../../shared/merge/conflict';
import { changeWords } from '../../shared/merge/diff';
import { SIDES, type Side } from '../../shared/merge/trio';
import { subjectWords } from '../../shared/merge/words';
import { COLORS } from './tint';

const ICONS = { added: Plus, removed: Minus, changed: Pencil };

export const SIDE_NAMES = { ours: 'Mine', theirs: 'Theirs' };

export function DifferenceLine({ difference }: { difference: DifferenceRow }) {
  const { status, changes } = difference;
  const Icon = ICONS[status];
  const words = changes.map(changeWords).join('; ') || status;
  return (
    <>
      <Icon size={13} color={COLORS[status]} aria-hidden />
      <span className="ui-clip compare-subject">{subjectWords(difference)}</span>
      <span className="ui-clip ui-dim" title={words}>
        {words}
      </span>
    </>
  );
}

interface ConflictProps {
  conflict: Conflict;
  choice: Side | undefined;
  onChoose: (side: Side) => void;
}

export function ConflictLine({ conflict, choice, onChoose }: ConflictProps) {
  const subject = [subjectWords(conflict), conflict.property].filter(Boolean).join(': ');
  return (
    <>
      <GitMerge size={13} className="compare-conflict" data-settled={choice} role="img" aria-label="Conflict" />
      <span className="ui-clip compare-subject" title={subject}>
        {subject}
      </span>
      {SIDES.map((side) => (
        <ToggleButton
          key={side}
          className="compare-choice"
          isSelected={choice === side}
          onChange={() => onChoose(side)}
        >
          <strong>{SIDE_NAMES[side]}</strong>{' '}
          <span className="ui-clip" title={conflict[side]}>
            {conflict[side]}
          </span>
        </ToggleButton>
      ))}
    </>
  );
}
