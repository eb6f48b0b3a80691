import { useState } from 'react';
import type { Choices } from '../../../shared/ipc/compare';
import type { Report } from '../../../shared/ipc/library';
import type { Conflict } from '../../../shared/merge/conflict';
import type { Side } from '../../../shared/merge/trio';
import '../../compare/compare.css';
import { ConflictLine } from '../../compare/rows';
import { Button } from '../../ui/button';
import { counted } from '../../ui/words';
import { ask, showDialog, tell } from '../store';
import { Form } from './form';

/** Merges the files one after another, and asks about each one's conflicts. `then` follows the last. */
export async function startMerging([path, ...rest]: string[], then?: () => Promise<Report>): Promise<Report> {
  if (path === undefined) {
    showDialog(undefined);
    return then?.() ?? [];
  }
  async function merge(choices: Choices): Promise<undefined> {
    const { conflicts, report } = await ask('merge', { path, choices });
    if (!report) return void showDialog(<MergeDialog key={path} path={path} conflicts={conflicts} merge={merge} />);
    tell(report);
    if (report.length) tell(await startMerging(rest, then));
  }
  await merge({});
  return [];
}

interface MergeProps {
  path: string;
  conflicts: Conflict[];
  merge: (choices: Choices) => Promise<undefined>;
}

function MergeDialog({ path, conflicts, merge }: MergeProps) {
  const [choices, setChoices] = useState<Choices>({});
  const left = conflicts.filter(({ key }) => !choices[key]).length;
  const chooseAll = (side: Side) => setChoices({ ...Object.fromEntries(conflicts.map(({ key }) => [key, side])) });
  const otherActions = (
    <>
      <Button onPress={() => chooseAll('ours')}>All Mine</Button>
      <Button onPress={() => chooseAll('theirs')}>All Theirs</Button>
    </>
  );
  return (
    <Form
      title={`Merge ${path}`}
      verb="Merge"
      isReady={!left}
      submit={() => merge(choices)}
      otherActions={otherActions}
    >
      <p>You and the library’s latest revision both changed these. All else merges by itself.</p>
      <ul className="library-files library-conflicts" aria-label="Conflicts">
        {conflicts.map((conflict) => (
          <li key={conflict.key}>
            <ConflictLine
              conflict={conflict}
              choice={choices[conflict.key]}
              onChoose={(side) => setChoices({ ...choices, [conflict.key]: side })}
            />
          </li>
        ))}
      </ul>
      <p className="ui-dim" role="status">
        {left ? `${counted(left, 'conflict')} to settle.` : 'All are settled.'}
      </p>
    </Form>
  );
}
