import { TriangleAlert } from 'lucide-react';
import { useCallback } from 'react';
import { useStore } from 'zustand';
import { fileName } from '../../shared/collada/uri';
import { useSessionState, type Session } from '../store/session';
import { Button } from '../ui/button';
import { useAnswer } from '../ui/use-answer';
import { UpdateDialog } from './update-dialog';
import './update.css';
import { startUpdate, updatingOf } from './updating';

/** Lies over the panels: the preview of an update, or the offer to undo an overwrite. */
export function UpdateLayer({ session }: { session: Session }) {
  const { from, isBusy } = useStore(updatingOf(session));
  const path = useSessionState(session, ({ workspace }) => workspace?.path ?? '');
  const { value } = useAnswer(
    session,
    useCallback(() => session.workspace.call('safekeeping', null), [session]),
  );
  if (from) return <UpdateDialog session={session} from={from} />;
  if (!value?.overwritten) return null;
  return (
    <section className="overwrite" role="alert" aria-label="Overwritten">
      <TriangleAlert size={16} />
      <p>
        <strong>An export has overwritten {fileName(path)}.</strong> Daedal still has the assets that it owned.
      </p>
      <Button onPress={() => session.workspace.tell('dismissOverwrite', null)}>Give Them Up</Button>
      <Button primary isDisabled={isBusy} onPress={() => void startUpdate(session, 'overwrite')}>
        Bring Them Back…
      </Button>
    </section>
  );
}
