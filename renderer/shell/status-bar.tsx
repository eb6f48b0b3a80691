import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { Button, ProgressBar } from 'react-aria-components';
import { fileName } from '../../shared/collada/uri';
import type { Diagnostic } from '../../shared/diagnostic';
import type { Progress, WorkspaceState } from '../../shared/ipc/workspace';
import { nameOfUnit } from '../../shared/lengths';
import { toDigits } from '../../shared/numbers';
import { host, useApp } from '../store/app';
import { useSessionState, type Session } from '../store/session';
import { runCommand } from './commands';
import './status-bar.css';

export function StatusBar({ session }: { session: Session }) {
  const tab = useApp(({ tabs, active }) => tabs.find(({ id }) => id === active));
  const workspace = useSessionState(session, ({ workspace }) => workspace);
  const progress = useSessionState(session, ({ progress }) => progress);
  const opened = useSessionState(session, ({ opened }) => opened);
  const diagnostics = useSessionState(session, ({ diagnostics }) => diagnostics);
  const work = tab?.saving ? { label: 'Saving' } : progress;
  return (
    <footer className="status-bar" aria-label="Status" aria-busy={work !== null}>
      {work ? <Work {...work} /> : <span className="ui-clip">{tab?.path}</span>}
      {!work && workspace?.savesTo && workspace.savesTo !== tab?.path && (
        <span className="ui-clip" title={workspace.savesTo}>
          Saves to {fileName(workspace.savesTo)}
        </span>
      )}
      {tab && !opened && <Button onPress={() => host.tell('close', tab.id)}>Cancel</Button>}
      <span className="status-gap" />
      {opened && <ProblemCount diagnostics={diagnostics} />}
      {workspace && <Space {...workspace} />}
    </footer>
  );
}

function Work({ label, done }: Progress) {
  return (
    <ProgressBar
      className="status-work"
      aria-label={label}
      value={done}
      maxValue={1}
      isIndeterminate={done === undefined}
    >
      <span className="status-track">
        <span style={done === undefined ? undefined : { width: `${done * 100}%`, animation: 'none' }} />
      </span>
      {label}…
    </ProgressBar>
  );
}

const SEVERITIES = [
  ['error', CircleAlert],
  ['warning', TriangleAlert],
  ['info', Info],
] as const;

function ProblemCount({ diagnostics }: { diagnostics: Diagnostic[] }) {
  const { length } = diagnostics;
  const [worst, Icon] = SEVERITIES.find(([level]) => diagnostics.some(({ severity }) => severity === level)) ?? [
    'text-dim',
    CircleCheck,
  ];
  return (
    <Button onPress={() => void runCommand('panel-problems')}>
      <Icon size={12} color={`var(--${worst})`} />
      {length === 1 ? '1 problem' : `${length ? length.toLocaleString('en') : 'No'} problems`}
    </Button>
  );
}

function Space({ unit, upAxis }: WorkspaceState) {
  return (
    <>
      <span className="ui-clip" title="The file’s unit">
        {nameOfUnit(unit.meter) ?? unit.name}
        {unit.meter !== 1 && ` (${toDigits(unit.meter, 6)} m)`}
      </span>
      <span title="The file’s up axis">{upAxis[0]} up</span>
    </>
  );
}
