import type { DockviewApi, DockviewGroupPanel } from 'dockview-react';

const SHOWN = '.panel-host:not([inert])';
/** A panel's list or picture is where its work is done, and so comes before its other controls. */
const TARGETS = [
  '.ui-list, .viewport-stage[aria-current=true] canvas',
  '.viewport canvas',
  'input:enabled, button:enabled, [tabindex="0"]',
];

/** Moves the keyboard to the next panel on show, from left to right and then downwards, or with -1 to the previous. */
export function focusNextPanel(dock: DockviewApi, step: 1 | -1): void {
  const groups = dock.groups.toSorted((a, b) => cornerOf(a).x - cornerOf(b).x || cornerOf(a).y - cornerOf(b).y);
  const at = groups.findIndex(({ element }) => element.contains(document.activeElement));
  const group = groups.at(at < 0 ? Math.min(0, step) : (at + step) % groups.length);
  if (group) focusPanel(group);
}

export function focusPanel(group: DockviewGroupPanel): void {
  const found = TARGETS.map((target) => group.element.querySelector<HTMLElement>(`${SHOWN} :is(${target})`));
  (found.find(Boolean) ?? group.element).focus({ focusVisible: true });
}

const cornerOf = ({ element }: DockviewGroupPanel) => element.getBoundingClientRect();
