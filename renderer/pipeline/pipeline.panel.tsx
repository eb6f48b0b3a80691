import { FolderOpen, Save, Workflow } from 'lucide-react';
import { useCallback, useState } from 'react';
import { useStore } from 'zustand';
import { useSessionState, type Session } from '../store/session';
import { Button, IconButton } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { Empty } from '../ui/empty';
import { Panel } from '../ui/panel';
import { Select } from '../ui/select';
import { useAnswer } from '../ui/use-answer';
import { BatchReport } from './batch-report';
import { Comparison } from './comparison';
import './pipeline.css';
import { StepList } from './step-list';
import { pipelineSteps, setSteps, workshopOf } from './workshop';

export default function Pipeline({ session }: { session: Session }) {
  const workshop = workshopOf(session);
  const { busy, preview, batch } = useStore(workshop.store);
  const steps = useStore(pipelineSteps);
  const revision = useSessionState(session, (state) => state.workspace?.revision);
  const ask = useCallback(() => session.workspace.call('conditioners', null), [session]);
  const known = useAnswer(session, ask).value ?? [];
  const [take, setTake] = useState(false);
  const isDisabled = !steps.length || busy !== undefined;
  const choices = known
    .map(({ name, title }) => ({ id: name, label: title }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const tools = (
    <div className="pipeline-tools">
      <Select
        label="Add a step"
        placeholder="Add a step…"
        value={undefined}
        options={choices}
        onChange={(step) => setSteps([...steps, { step }])}
      />
      <IconButton icon={FolderOpen} label="Open a pipeline" onPress={() => workshop.load()} />
      <IconButton icon={Save} label="Save the pipeline" isDisabled={!steps.length} onPress={() => workshop.save()} />
    </div>
  );
  return (
    <Panel label="Pipeline" tools={tools}>
      <div className="pipeline-body">
        {steps.length ? (
          <StepList steps={steps} known={known} />
        ) : (
          <Empty icon={Workflow} title="No steps yet">
            Add steps such as Triangulate and Weld. Then preview them, apply them to this file, or run them on a folder.
          </Empty>
        )}
        {preview && (
          <Comparison
            key={preview.pictures[1]}
            trial={preview}
            pictures={preview.pictures}
            isStale={preview.steps !== steps || preview.revision !== revision}
          />
        )}
        {batch && <BatchReport batch={batch} onStop={() => workshop.stop()} />}
      </div>
      <footer className="pipeline-actions">
        {busy && <p role="status">{busy}</p>}
        <Button isDisabled={isDisabled} onPress={() => workshop.preview()}>
          Preview
        </Button>
        <Button primary isDisabled={isDisabled} onPress={() => workshop.apply()}>
          Apply
        </Button>
        <Button isDisabled={isDisabled || batch?.isRunning} onPress={() => workshop.runOnFolder(take)}>
          Run on a folder…
        </Button>
        <Checkbox
          label="In a folder, take what other tools own"
          title="Without this, a file is refused if a step would change an asset that another tool owns."
          isSelected={take}
          onChange={setTake}
        />
      </footer>
    </Panel>
  );
}
