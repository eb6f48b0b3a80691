import { TriangleAlert, X } from 'lucide-react';
import { useCallback, useEffect, useState } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../shared/errors';
import type { DiskAnswer } from '../../shared/ipc/disk';
import { comparerOf } from '../compare/comparer';
import { startUpdate, updatingOf } from '../ownership/updating';
import { useApp } from '../store/app';
import { useSessionState, type Session } from '../store/session';
import { Button, IconButton } from '../ui/button';
import { useAnswer } from '../ui/use-answer';
import { runCommand } from './commands';

/** Lies over the panels while the file on disk is another than the one that was opened. */
export function DiskChangeBar({ session }: { session: Session }) {
  const isDirty = useSessionState(session, ({ workspace }) => workspace?.dirty);
  const isUpdating = useStore(updatingOf(session), ({ from, isBusy }) => isBusy || from !== undefined);
  const isMerging = useStore(comparerOf(session).store, ({ comparison }) => comparison?.merge !== undefined);
  const [isBusy, setBusy] = useState(false);
  const { value: change } = useAnswer(
    session,
    useCallback(() => session.workspace.call('diskChange', null), [session]),
  );
  const [putOff, setPutOff] = useState<string>();
  // A save is the time to decide.
  useEffect(() => useApp.subscribe(({ tabs }) => tabs.some(({ saving }) => saving) && setPutOff(undefined)), []);
  if (!change || change.stamps === putOff || isUpdating || isMerging) return null;
  const { name, isOverwrite, merge } = change;

  function answer(chosen: DiskAnswer): void {
    setBusy(true);
    const isByConflict = chosen === 'merge' && merge === 'by-conflict';
    void (isByConflict ? mergeByConflict(session) : session.workspace.call('answerDiskChange', chosen))
      .catch((error) => session.store.setState({ error: messageOf(error) }))
      .finally(() => setBusy(false));
  }

  const isExport = isOverwrite && !isDirty;
  return (
    <section className="overwrite" role="alert" aria-label={isExport ? 'Overwritten' : 'Changed on disk'}>
      <TriangleAlert size={16} />
      <p>
        <strong>{isExport ? `An export has overwritten ${name}.` : `${name} has changed on disk.`}</strong>{' '}
        {isExport && 'Daedal still has the assets that it owned.'}
        {isDirty && 'Reloading gives up your unsaved edits.'}
      </p>
      <Button isDisabled={isBusy} onPress={() => answer('reload')}>
        Reload
      </Button>
      <Button isDisabled={isBusy} onPress={() => answer('keep')}>
        Keep Mine
      </Button>
      {isOverwrite && (
        <Button primary={!merge} isDisabled={isBusy} onPress={() => void startUpdate(session, 'overwrite')}>
          {isExport ? 'Bring Them Back…' : 'Update From It…'}
        </Button>
      )}
      {merge && (
        <Button primary isDisabled={isBusy} onPress={() => answer('merge')}>
          Merge
        </Button>
      )}
      <IconButton icon={X} label="Not now" onPress={() => setPutOff(change.stamps)} />
    </section>
  );
}

/** The Compare panel comes forward only if there is something to settle or to know. */
async function mergeByConflict(session: Session): Promise<void> {
  const comparer = comparerOf(session);
  await comparer.start('startMerging', 'disk');
  const { merge } = comparer.store.getState().comparison ?? {};
  if (merge) await (merge.conflicts.length || merge.notes.length ? runCommand('panel-compare') : comparer.apply());
}
