import { DockviewReact, themeDark, type DockviewApi } from 'dockview-react';
import 'dockview-react/dist/styles/dockview.css';
import { PanelsTopLeft } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { PANELS } from '../../shared/panels';
import { CollisionFirst } from '../collision/entry';
import { ExportLayer } from '../convert/export-dialog';
import { UpdateLayer } from '../ownership/update-layer';
import { EmbedDialog } from '../references/embed-dialog';
import { activeSession, useApp } from '../store/app';
import { validatorOf } from '../problems/validator';
import { RecordLayer } from '../tours/record-dialog';
import { Empty } from '../ui/empty';
import { arrangingCommands } from './arranging';
import { Presentation } from './presentation';
import { Boundary } from './boundary';
import { provideCommands } from './commands';
import { DiskChangeBar } from './disk-change';
import { followLayouts, resetLayout, showPanel } from './layout';
import { PANEL_COMMANDS } from './panel-commands';
import { focusNextPanel } from './panel-focus';
import { lendTimeline } from './lent-timeline';
import { MountedTabs, PanelHost } from './panel-host';
import { PanelTab } from './panel-tab';
import './workbench.css';

const MOST_MOUNTED = 6;

/** What lies over the panels of the active tab. */
const LAYERS = [UpdateLayer, DiskChangeBar, EmbedDialog, ExportLayer, RecordLayer, CollisionFirst];

const THEME = { ...themeDark, className: `${themeDark.className} workbench` };
const COMPONENTS = Object.fromEntries(PANELS.map((kind) => [kind.id, () => <PanelHost kind={kind} />]));

/** The docked panels. All tabs share them. */
export function Workbench() {
  const session = useApp(activeSession);
  const [dock, setDock] = useState<DockviewApi>();
  useEffect(() => session && dock && lendTimeline(dock, session), [dock, session]);
  useEffect(() => void (session && validatorOf(session)), [session]);
  const presenting = useApp(({ presenting }) => presenting);
  return (
    <MountedTabs value={useMountedTabs()}>
      <DockviewReact
        theme={THEME}
        components={COMPONENTS}
        defaultTabComponent={PanelTab}
        watermarkComponent={NoPanels}
        onReady={({ api }) => (takeCharge(api), setDock(api))}
      />
      {session && presenting && <Presentation key={`present ${session.id}`} session={session} />}
      {session &&
        LAYERS.map((Layer, at) => (
          <Boundary key={`${at} ${session.id}`} title="A dialog" isSmall>
            <Layer session={session} />
          </Boundary>
        ))}
    </MountedTabs>
  );
}

function useMountedTabs() {
  const sessions = useApp(({ sessions }) => sessions);
  const active = useApp(activeSession);
  const spare = useApp(({ spare }) => spare);
  const [seen, setSeen] = useState<number[]>([]);
  const latest = (active ?? spare)?.id;
  if (latest !== undefined && seen[0] !== latest) setSeen([...new Set([latest, ...seen])].slice(0, MOST_MOUNTED));
  return useMemo(
    () =>
      [...sessions.values(), ...(spare ? [spare] : [])]
        .filter(({ id }) => seen.includes(id))
        .map((session) => ({ session, isActive: session === active })),
    [sessions, spare, seen, active],
  );
}

function takeCharge(dock: DockviewApi): void {
  followLayouts(dock);
  provideCommands({
    ...PANEL_COMMANDS,
    ...Object.fromEntries(PANELS.map((kind) => [`panel-${kind.id}`, () => showPanel(dock, kind)])),
    'next-panel': () => focusNextPanel(dock, 1),
    'previous-panel': () => focusNextPanel(dock, -1),
    ...arrangingCommands(dock),
    'reset-layout': () => resetLayout(dock),
  });
}

function NoPanels() {
  return (
    <div className="panel-failure">
      <Empty icon={PanelsTopLeft} title="All panels are closed">
        The Window menu opens them again.
      </Empty>
    </div>
  );
}
