import { useState } from 'react';
import type { CheckInResult, Pending, Report } from '../../../shared/ipc/library';
import { isAmong } from '../../../shared/library/paths';
import { inList } from '../../../shared/ownership/question';
import { Button } from '../../ui/button';
import { Checkbox } from '../../ui/checkbox';
import { counted } from '../../ui/words';
import { Marks } from '../marks';
import { ask, attempt, closeDialog, showDialog, useLibrary } from '../store';
import { toggled } from '../toggled';
import { useAsked } from '../use-asked';
import { Brought } from './brought';
import { Comment, Form } from './form';
import { startMerging } from './merge';

const MOST_COMPARED = 20;
const MOST_DIFFERENCES = 6;

/** The comment of a check-in that has not gone through, by working folder. */
const drafts = new Map<string | undefined, string>();
const root = () => useLibrary.getState().state?.folder?.root;

/** It lists all that could be checked in. The files among `paths`, and those that they use, are ticked. */
export async function startCheckIn(paths: string[]): Promise<Report> {
  const pending = await ask('pending', null);
  if (!pending?.length) return pending ? ['Nothing is changed or checked out.'] : [];
  const ticked = new Set(pending.filter(({ path, asset }) => isAmong(path, paths) || isAmong(asset!.path, paths)));
  for (const { uses } of ticked) for (const each of pending) if (isAmong(each.path, uses)) ticked.add(each);
  showDialog(<CheckInDialog pending={pending} initial={[...ticked].map(({ path }) => path)} />);
  return [];
}

function CheckInDialog({ pending, initial }: { pending: Pending[]; initial: string[] }) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set(initial));
  const [comment, setComment] = useState(drafts.get(root()) ?? '');
  const [keep, setKeep] = useState(false);
  const [refusal, setRefusal] = useState<Exclude<CheckInResult, { kind: 'done' }>>();
  const files = pending.filter(({ path }) => ticked.has(path));
  const changed = files.filter(({ local }) => local === 'modified');
  const plan = useAsked(
    'planCheckIn',
    changed.map(({ path }) => path),
    'once',
  );

  async function send(take: boolean): Promise<Report | undefined> {
    const unlocked = changed.filter(({ isCheckedOut, isOutOfDate }) => !isCheckedOut && !isOutOfDate);
    if (unlocked.length)
      await ask(
        'checkOut',
        unlocked.map(({ path }) => path),
      );
    const result = await ask('checkIn', { paths: [...ticked], comment, keep, take });
    if (result.kind !== 'done') return void setRefusal(result);
    drafts.delete(root());
    return result.report;
  }

  const back = <Button onPress={() => setRefusal(undefined)}>Back</Button>;
  if (refusal?.kind === 'stale') {
    const mergeAll = () => startMerging(refusal.paths, () => startCheckIn([...ticked])).then(() => undefined);
    return (
      <Form
        key="stale"
        title="Somebody checked in first"
        verb="Merge"
        hasNoFields
        submit={mergeAll}
        otherActions={back}
      >
        <p>
          The library has a newer revision of {inList(refusal.paths)}. Nothing was checked in. Merge those changes with
          yours, and then check in. A copy of yours is kept.
        </p>
      </Form>
    );
  }
  if (refusal) return <Dropped losses={refusal.losses} take={() => send(true)} />;
  return (
    <Form
      title="Check in"
      verb={`Check In ${counted(files.length, 'File')}`}
      isReady={files.length > 0 && !!comment.trim() && !!(plan.value ?? plan.error)}
      submit={() => send(false)}
    >
      <ul className="library-files" aria-label="Files to check in">
        {pending.map((file, at) => (
          <li key={file.path}>
            <div>
              <Checkbox
                label={file.path}
                isSelected={ticked.has(file.path)}
                onChange={() => setTicked(toggled(ticked, [file.path]))}
              />
              <Marks status={file} />
            </div>
            {file.local === 'unchanged' && <small>Unchanged. Only its lock goes.</small>}
            {file.local === 'modified' && at < MOST_COMPARED && <Differences path={file.path} />}
          </li>
        ))}
      </ul>
      {plan.value && <Brought label="Files that come along" plan={plan.value} />}
      <Comment
        value={comment}
        onChange={(text) => {
          drafts.set(root(), text);
          setComment(text);
        }}
      />
      <Checkbox label="Keep them checked out" isSelected={keep} onChange={setKeep} />
    </Form>
  );
}

function Differences({ path }: { path: string }) {
  const lines = useAsked('differences', path, 'once').value ?? [];
  const more = lines.length - MOST_DIFFERENCES;
  return [...lines.slice(0, MOST_DIFFERENCES), ...(more > 0 ? [`and ${more} more`] : [])].map((line, at) => (
    <small key={at} className="ui-clip" title={line}>
      {line}
    </small>
  ));
}

type Losses = Extract<CheckInResult, { kind: 'dropped' }>['losses'];

function Dropped({ losses, take }: { losses: Losses; take: () => Promise<Report | undefined> }) {
  const overwritten = losses.find(({ isOverwritten }) => isOverwritten);
  const drop = () => {
    closeDialog();
    void attempt(take());
  };
  return (
    <Form
      title="This would lose work that was done in Daedal"
      verb={overwritten ? 'Update from Export…' : 'Drop the Records'}
      hasNoFields={!!overwritten}
      submit={overwritten ? () => ask('recover', overwritten.path).then(() => []) : take}
      otherActions={overwritten && <Button onPress={drop}>Drop the Records</Button>}
    >
      {losses.map(({ path, assets }) => (
        <p key={path}>
          <strong>{path}</strong> drops the ownership records of {inList(assets)} without a transfer.
        </p>
      ))}
      <p className="ui-dim">
        Nothing was checked in.{' '}
        {overwritten && 'An export has overwritten the file. An update takes the export in, and keeps that work. '}
        Dropping records goes on record.
      </p>
    </Form>
  );
}
