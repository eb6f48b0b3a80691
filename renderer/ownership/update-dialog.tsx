import { CircleCheck, CircleHelp, Info } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { fileName } from '../../shared/collada/uri';
import { isForeign } from '../../shared/ownership/tools';
import { SOURCE, type Decisions, type Doubt, type Preview } from '../../shared/update/types';
import { toggled } from '../outliner/placements';
import type { Session } from '../store/session';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Empty } from '../ui/empty';
import { Select } from '../ui/select';
import { useAnswer } from '../ui/use-answer';
import { counted } from '../ui/words';
import { ChangeList } from './change-list';
import { finishUpdate, updatingOf, type Updating } from './updating';

interface Settled {
  doubt: Doubt;
  choice: string;
}

/** Shows what an update will do, and takes the user's decisions, before anything changes. */
export function UpdateDialog({ session, from }: { session: Session; from: NonNullable<Updating['from']> }) {
  const isBusy = useStore(updatingOf(session), (state) => state.isBusy);
  const [as, setAs] = useState<string>();
  const [settled, setSettled] = useState<readonly Settled[]>([]);
  const [accepted, setAccepted] = useState<ReadonlySet<string>>(new Set());
  const decisions = useMemo(
    (): Decisions => ({ as, accept: [...accepted], answers: settled.map(({ doubt, choice }) => [doubt.id, choice]) }),
    [as, accepted, settled],
  );
  const ask = useCallback(
    async () => ({ decisions, preview: await session.workspace.call('previewUpdate', decisions) }),
    [session, decisions],
  );
  const { value, error } = useAnswer(session, ask);
  const preview = value?.preview;
  const open = preview?.questions ?? [];
  const answered = settled.filter(({ doubt }) => !open.some(({ id }) => id === doubt.id));
  const answer = (doubt: Doubt, choice: string) => {
    // The other answers were about the assets of the earlier source.
    if (doubt.id === SOURCE) return setSettled([{ doubt, choice }]);
    const isNew = !settled.some((each) => each.doubt.id === doubt.id);
    setSettled(
      isNew
        ? [...settled, { doubt, choice }]
        : settled.map((each) => (each.doubt.id === doubt.id ? { doubt, choice } : each)),
    );
  };
  const close = () => void finishUpdate(session, null);
  const isReady = value?.decisions === decisions && !open.length && !isBusy;
  const actions = (
    <>
      {open.length > 0 && <span className="ui-dim">{counted(open.length, 'question')} to answer</span>}
      <Button onPress={close}>Cancel</Button>
      <Button primary isDisabled={!isReady} onPress={() => void finishUpdate(session, decisions)}>
        {from.isOverwrite ? 'Bring Back' : 'Update'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={from.isOverwrite ? 'Bring back Daedal’s assets' : `Update from ${fileName(from.path)}`}
      actions={actions}
      onClose={close}
    >
      {error ? (
        <Failure session={session} error={error} as={as} onAs={setAs} />
      ) : (
        <p className="ui-dim">{preview ? introduction(preview) : 'Comparing…'}</p>
      )}
      <div className="update-questions">
        {preview?.notes.map((note) => (
          <p key={note} className="update-note">
            <Info size={14} />
            {note}
          </p>
        ))}
        {[...answered, ...open.map((doubt) => ({ doubt, choice: undefined }))].map(({ doubt, choice }) => (
          <div key={doubt.id} className="update-question" data-open={choice === undefined || undefined}>
            {choice === undefined ? <CircleHelp size={14} /> : <CircleCheck size={14} />}
            <p>{doubt.text}</p>
            <Select
              label={doubt.text}
              placeholder="Choose…"
              value={choice}
              options={doubt.choices}
              onChange={(id) => answer(doubt, id)}
            />
          </div>
        ))}
      </div>
      {preview && (
        <ChangeList preview={preview} accepted={accepted} onToggle={(label) => setAccepted(toggled(accepted, label))}>
          {!open.length && <Empty icon={CircleCheck} title="The export changes nothing" />}
        </ChangeList>
      )}
    </Dialog>
  );
}

function introduction({ tool, source }: Preview): string {
  return `What ${tool ?? 'the exporter'} owns${source ? ` of ${source}` : ''} comes from the export. All else stays as it is.`;
}

interface FailureProps {
  session: Session;
  error: string;
  as?: string;
  onAs: (tool: string) => void;
}

/** The usual cause is an export that names another tool than the one which owns the assets. */
function Failure({ session, error, as, onAs }: FailureProps) {
  const { value } = useAnswer(
    session,
    useCallback(() => session.workspace.call('owners', null), [session]),
  );
  const tools = [...new Set(value?.assets.map(({ owner }) => owner))].filter(isForeign);
  return (
    <div className="update-question" data-open>
      <CircleHelp size={14} />
      <p role="alert">{error}</p>
      <Select
        label="Treat it as an export of"
        placeholder="Treat it as an export of…"
        value={as}
        options={tools.map((id) => ({ id, label: `Treat it as an export of ${id}` }))}
        onChange={onAs}
      />
    </div>
  );
}
