import { StepDialog } from '../pipeline/step-dialog';
import type { Session } from '../store/session';
import { Panel } from '../ui/panel';
import { Editor } from './editor';
import { KeyBar } from './key-bar';
import { timelineOf, useTimeline } from './state';
import './timeline.css';
import { Transport } from './transport';

export default function TimelinePanel({ session }: { session: Session }) {
  const timeline = timelineOf(session);
  const step = useTimeline(timeline, (state) => state.step);
  return (
    <div className="timeline">
      <Panel label="Timeline" tools={<Transport timeline={timeline} />}>
        <Editor timeline={timeline} />
        <KeyBar timeline={timeline} />
        {step && (
          <StepDialog session={session} step={step} onClose={() => timeline.store.setState({ step: undefined })} />
        )}
      </Panel>
    </div>
  );
}
