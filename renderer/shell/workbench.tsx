import { DockviewReact, themeDark, type DockviewReadyEvent } from 'dockview-react';
import 'dockview-react/dist/styles/dockview.css';
import { PanelsTopLeft } from 'lucide-react';
import { useMemo, useState } from 'react';
import { UpdateLayer } from '../ownership/update-layer';
import { EmbedDialog } from '../references/embed-dialog';
import { activeSession, useApp } from '../store/app';
import { setPreferences, usePreferences } from '../store/preferences';
import { Empty } from '../ui/empty';
import { provideCommands } from './commands';
import { resetLayout, restoreLayout, showPanel } from './layout';
import { MountedTabs, PanelHost } from './panel-host';
import { PANEL_COMMANDS, PANELS } from './panels';
import './workbench.css';

/** Each mounted tab holds WebGL contexts, of which Chromium allows sixteen. */
const MOST_MOUNTED = 6;

const THEME = { ...themeDark, className: `${themeDark.className} workbench` };
const COMPONENTS = Object.fromEntries(PANELS.map((kind) => [kind.id, () => <PanelHost kind={kind} />]));

/** The docked panels. All tabs share one layout. */
export function Workbench() {
  const session = useApp(activeSession);
  const tab = useApp(({ active }) => active);
  return (
    <MountedTabs value={useMountedTabs()}>
      <DockviewReact theme={THEME} components={COMPONENTS} watermarkComponent={NoPanels} onReady={onReady} />
      {session && <UpdateLayer key={tab} session={session} />}
      {session && <EmbedDialog key={`embed ${tab}`} session={session} />}
    </MountedTabs>
  );
}

function useMountedTabs() {
  const sessions = useApp(({ sessions }) => sessions);
  const active = useApp(({ active }) => active);
  const [seen, setSeen] = useState<number[]>([]);
  if (active !== undefined && seen[0] !== active) setSeen([...new Set([active, ...seen])].slice(0, MOST_MOUNTED));
  return useMemo(
    () =>
      [...sessions]
        .filter(([id]) => seen.includes(id))
        .map(([id, session]) => ({ id, session, isActive: id === active })),
    [sessions, seen, active],
  );
}

function onReady({ api: dock }: DockviewReadyEvent): void {
  restoreLayout(dock, usePreferences.getState().layout);
  dock.onDidLayoutChange(() => {
    const layout = JSON.stringify(dock.toJSON());
    if (layout !== usePreferences.getState().layout) setPreferences({ layout });
  });
  provideCommands({
    ...PANEL_COMMANDS,
    ...Object.fromEntries(PANELS.map((kind) => [`panel-${kind.id}`, () => showPanel(dock, kind)])),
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
