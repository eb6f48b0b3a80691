import { useState } from 'react';
import { useStore } from 'zustand';
import { fileName } from '../../shared/collada/uri';
import { messageOf } from '../../shared/errors';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/formats/write';
import type { Converted } from '../../shared/ipc/convert';
import { selected } from '../outliner/commands';
import { Labelled } from '../properties/labelled';
import type { Session } from '../store/session';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Dialog } from '../ui/dialog';
import { Select } from '../ui/select';
import { TextField } from '../ui/text-field';
import { counted } from '../ui/words';
import { exportingOf } from './commands';
import './export-dialog.css';

const FORMATS = Object.entries(EXPORT_FORMATS).map(([id, { label }]) => ({
  id: id as ExportFormat,
  label: `${label} (.${id})`,
}));

/** The last choice, for the next export. */
let lastFormat: ExportFormat = 'glb';

export function ExportLayer({ session }: { session: Session }) {
  return useStore(exportingOf(session), ({ isOpen }) => isOpen) && <ExportDialog session={session} />;
}

function ExportDialog({ session }: { session: Session }) {
  const [selection] = useState(() => selected(session).map(({ path }) => path));
  const [format, setFormat] = useState(() => lastFormat);
  const [isPartial, setPartial] = useState(false);
  const [location, setLocation] = useState('');
  const [isBusy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<Converted | null>(null);
  const [failure, setFailure] = useState<string>();
  const close = () => exportingOf(session).setState({ isOpen: false });

  async function start() {
    setBusy(true);
    setFailure(undefined);
    const request = {
      format,
      scene: session.scene.root?.step,
      only: isPartial ? selection : undefined,
      location: format === 'kmz' ? location.trim() : undefined,
    };
    await session.workspace.call('exportScene', request).then(setOutcome, (error) => setFailure(messageOf(error)));
    setBusy(false);
  }

  if (outcome) return <Outcome {...outcome} onClose={close} />;
  const actions = (
    <>
      <Button onPress={close} isDisabled={isBusy}>
        Cancel
      </Button>
      <Button primary autoFocus onPress={() => isBusy || void start()}>
        {isBusy ? 'Exporting…' : 'Export…'}
      </Button>
    </>
  );
  return (
    <Dialog title="Export" actions={actions} onClose={() => isBusy || close()}>
      <div className="export-fields" inert={isBusy}>
        <Labelled label="Format">
          <Select label="Format" value={format} options={FORMATS} onChange={(id) => setFormat(remember(id))} />
        </Labelled>
        {format === 'kmz' && (
          <>
            <Labelled label="Location">
              <TextField label="Location" value={location} onCommit={setLocation} />
            </Labelled>
            <p className="ui-dim">
              Latitude and longitude, as in 48.8584, 2.2945. Altitude (m) and heading (°) may follow.
            </p>
          </>
        )}
        <Checkbox
          label={`Only the selection (${selection.length ? counted(selection.length, 'node') : 'nothing is selected'})`}
          isSelected={isPartial}
          isDisabled={!selection.length}
          onChange={setPartial}
        />
      </div>
      {failure ? (
        <p role="alert" className="export-failure">
          {failure}
        </p>
      ) : (
        <p className="ui-dim">The open file stays as it is. What the format cannot hold is listed afterwards.</p>
      )}
    </Dialog>
  );
}

const remember = (format: ExportFormat) => (lastFormat = format);

function Outcome({ files, losses, onClose }: Converted & { onClose(): void }) {
  const done = (
    <Button primary autoFocus onPress={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={`Exported ${fileName(files[0])}`} actions={done} onClose={onClose}>
      <div className="export-outcome">
        <p className="ui-dim">
          {files[0]}
          {files.length > 1 && `, with ${counted(files.length - 1, 'file')} beside it`}
        </p>
        {losses.length > 0 && <p>Not everything could be carried over as it is:</p>}
        {losses.length > 0 && (
          <ul aria-label="What the format cannot hold">
            {losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
        )}
      </div>
    </Dialog>
  );
}
