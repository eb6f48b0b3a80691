import type { DockviewApi } from 'dockview-react';
import { focusPanel } from './panel-focus';

const STEP = 40;
const SIDES = { left: 'left', right: 'right', up: 'top', down: 'bottom' } as const;

/** What a drag does to a panel, for the one that has the keyboard. */
export const arrangingCommands = (dock: DockviewApi) => ({
  'widen-panel': () => resize(dock, 'width', STEP),
  'narrow-panel': () => resize(dock, 'width', -STEP),
  'heighten-panel': () => resize(dock, 'height', STEP),
  'shorten-panel': () => resize(dock, 'height', -STEP),
  'dock-left': () => move(dock, 'left'),
  'dock-right': () => move(dock, 'right'),
  'dock-up': () => move(dock, 'up'),
  'dock-down': () => move(dock, 'down'),
});

function resize({ activeGroup }: DockviewApi, extent: 'width' | 'height', by: number): void {
  activeGroup?.api.setSize({ [extent]: activeGroup.api[extent] + by });
}

/** A panel that shares its place steps out to that side, and one that is alone joins its neighbour there. */
function move(dock: DockviewApi, direction: keyof typeof SIDES): void {
  const panel = dock.activePanel;
  if (!panel) return;
  const neighbour = dock.adjacentGroupInDirection(panel.group, direction);
  if (panel.group.size > 1) panel.api.moveTo({ group: panel.group, position: SIDES[direction] });
  else if (neighbour) panel.api.moveTo({ group: dock.groups.find(({ id }) => id === neighbour.id) });
  requestAnimationFrame(() => focusPanel(panel.group));
}
