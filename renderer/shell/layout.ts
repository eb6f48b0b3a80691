import type { AddPanelPositionOptions, DockviewApi, SerializedDockview } from 'dockview-react';
import { layoutOf } from '../../shared/layouts';
import { PANELS, type PanelKind } from '../../shared/panels';
import { setPreferences, usePreferences } from '../store/preferences';
import { BELOW_HEIGHT, SIDE_WIDTHS, usualArrangement } from './arrangement';

const SIZES = {
  centre: {},
  left: { width: SIDE_WIDTHS.left },
  right: { width: SIDE_WIDTHS.right },
  below: { height: BELOW_HEIGHT },
};

const activeLayout = () => layoutOf(usePreferences.getState().layouts.active);

/** Shows whichever layout is chosen, and stores each as the user arranges it. */
export function followLayouts(dock: DockviewApi): void {
  let shown = activeLayout();
  function store(id: string): void {
    const { active, arrangements } = usePreferences.getState().layouts;
    const arrangement = JSON.stringify(dock.toJSON());
    if (arrangement !== arrangements[id])
      setPreferences({ layouts: { active, arrangements: { ...arrangements, [id]: arrangement } } });
  }
  restoreLayout(dock);
  dock.onDidLayoutChange(() => store(shown.id));
  usePreferences.subscribe(() => {
    const left = shown;
    shown = activeLayout();
    if (shown === left) return;
    store(left.id);
    restoreLayout(dock);
  });
}

/** Brings a panel to the front, opening it in its usual place if it was closed. */
export function showPanel(dock: DockviewApi, kind: PanelKind): void {
  const { api, group } = dock.getPanel(kind.id) ?? addPanel(dock, kind);
  const isNew = !api.isVisible;
  api.setActive();
  api.updateParameters({ isLent: undefined });
  if (isNew && kind.height && group.api.height < kind.height) group.api.setSize({ height: kind.height });
}

export function resetLayout(dock: DockviewApi): void {
  const kinds = activeLayout().panels.flatMap((id) => PANELS.filter((kind) => kind.id === id));
  arrange(dock, usualArrangement(kinds, dock.width, dock.height));
}

/** Falls back to the usual arrangement if the stored one is damaged, is empty, or names a panel that is gone. */
function restoreLayout(dock: DockviewApi): void {
  const stored = usePreferences.getState().layouts.arrangements[activeLayout().id];
  if (!stored) return resetLayout(dock);
  try {
    arrange(dock, JSON.parse(stored));
  } catch {
    dock.clear();
  }
  if (!dock.panels.length) resetLayout(dock);
}

/** The panels that stay are moved rather than made anew, and so keep their scroll and their canvas. */
function arrange(dock: DockviewApi, arrangement: SerializedDockview): void {
  dock.fromJSON(arrangement, { reuseExistingPanels: true });
}

function addPanel(dock: DockviewApi, { id, title, place }: PanelKind) {
  const openAt = (place: string) => PANELS.find((kind) => kind.place === place && dock.getPanel(kind.id))?.id;
  const [sibling, centre, below] = [place, 'centre', 'below'].map(openAt);
  let position: AddPanelPositionOptions = { direction: place === 'centre' ? 'right' : place };
  if (sibling) position = { referencePanel: sibling, direction: 'within' };
  else if (place === 'below' && centre) position = { referencePanel: centre, direction: 'below' };
  else if (place === 'centre' && below) position = { referencePanel: below, direction: 'above' };
  const size: { width?: number; height?: number } = sibling ? {} : SIZES[place];
  return dock.addPanel({
    id,
    title,
    component: id,
    position,
    inactive: sibling !== undefined,
    initialWidth: size.width,
    initialHeight: size.height,
  });
}
