import { CircleCheck, GitCompareArrows, X } from 'lucide-react';
import { useState } from 'react';
import { useStore } from 'zustand';
import type { Choices, Comparison } from '../../shared/ipc/compare';
import { SIDES } from '../../shared/merge/trio';
import { jumpTo } from '../outliner/jump';
import type { Session } from '../store/session';
import { Button, IconButton } from '../ui/button';
import { Empty } from '../ui/empty';
import { Panel } from '../ui/panel';
import { Select } from '../ui/select';
import { VirtualList } from '../ui/virtual-list';
import { counted } from '../ui/words';
import { compareCommands } from './commands';
import './compare.css';
import { comparerOf } from './comparer';
import { ConflictLine, DifferenceLine, SIDE_NAMES } from './rows';
import type { Shown } from './tint';

export default function Compare({ session }: { session: Session }) {
  const { comparison, choices, isBusy } = useStore(comparerOf(session).store);
  if (!comparison) {
    return (
      <Panel label="Compare">
        <Empty icon={GitCompareArrows} title={isBusy ? 'Reading the other version…' : 'No other version is open'}>
          <div className="compare-start">
            <Button isDisabled={isBusy} onPress={() => void compareCommands.compare(session)}>
              Compare With a File…
            </Button>
            <Button isDisabled={isBusy} onPress={() => void compareCommands.merge(session)}>
              Merge a File In…
            </Button>
          </div>
        </Empty>
      </Panel>
    );
  }
  return (
    <Panel label="Compare" tools={<Tools session={session} comparison={comparison} />}>
      {comparison.merge?.notes.map((note) => (
        <p key={note} className="compare-note ui-dim">
          {note}
        </p>
      ))}
      <Rows session={session} comparison={comparison} choices={choices} />
    </Panel>
  );
}

function Tools({ session, comparison: { name, differences, merge } }: { session: Session; comparison: Comparison }) {
  const comparer = comparerOf(session);
  const { choices, shown, isBusy } = useStore(comparer.store);
  const conflicts = merge?.conflicts ?? [];
  const open = conflicts.filter(({ key }) => !choices[key]).length;
  const views: { id: Shown; label: string }[] = [
    { id: 'both', label: 'Both versions' },
    { id: 'own', label: merge ? 'Mine' : 'This file' },
    { id: 'other', label: merge ? 'Theirs' : 'The other version' },
    { id: 'materials', label: 'No colours' },
  ];
  const summary = merge
    ? `Merging ${name}: ${counted(differences.length, 'change')}, ${open ? `${counted(open, 'conflict')} to settle` : 'nothing to settle'}`
    : `${counted(differences.length, 'difference')} from ${name}`;
  return (
    <>
      <Select label="Show in the viewport" value={shown} options={views} onChange={(id) => comparer.show(id)} />
      <span className="ui-clip compare-summary" role="status" aria-busy={isBusy} title={summary}>
        {summary}
      </span>
      {conflicts.length > 1 &&
        SIDES.map((side) => (
          <Button
            key={side}
            onPress={() => void comparer.choose(Object.fromEntries(conflicts.map(({ key }) => [key, side])))}
          >
            All {SIDE_NAMES[side]}
          </Button>
        ))}
      {merge && (
        <Button primary isDisabled={isBusy || open > 0} onPress={() => void comparer.apply()}>
          Merge
        </Button>
      )}
      <IconButton icon={X} label={merge ? 'Cancel the merge' : 'Stop comparing'} onPress={() => void comparer.stop()} />
    </>
  );
}

function Rows({ session, comparison, choices }: { session: Session; comparison: Comparison; choices: Choices }) {
  const [cursor, setCursor] = useState(-1);
  const rows = [...(comparison.merge?.conflicts ?? []), ...comparison.differences];
  if (!rows.length) {
    return (
      <Empty icon={CircleCheck} title={comparison.merge ? 'They changed no asset that differs here' : 'No differences'}>
        Formatting, comments and timestamps do not count.
      </Empty>
    );
  }
  function go(index: number) {
    setCursor(index);
    const { element } = rows[index];
    if (element === undefined) session.select([]);
    else void jumpTo(session, element);
  }
  return (
    <VirtualList
      role="list"
      aria-label="Differences"
      count={rows.length}
      cursor={Math.min(cursor, rows.length - 1)}
      reveal={cursor}
      onCursor={go}
    >
      {(index, cell) => {
        const row = rows[index];
        return (
          <div
            key={index}
            {...cell}
            role="listitem"
            className="ui-row compare-row"
            aria-current={index === cursor}
            onClick={() => go(index)}
          >
            {'status' in row ? (
              <DifferenceLine difference={row} />
            ) : (
              <ConflictLine
                conflict={row}
                choice={choices[row.key]}
                onChoose={(side) => {
                  go(index);
                  void comparerOf(session).choose({ [row.key]: side });
                }}
              />
            )}
          </div>
        );
      }}
    </VirtualList>
  );
}
