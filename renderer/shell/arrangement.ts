import type { SerializedDockview } from 'dockview-react';
import type { PanelKind } from '../../shared/panels';

export const SIDE_WIDTHS = { left: 270, right: 320 };
export const BELOW_HEIGHT = 190;

type Grid = SerializedDockview['grid'];

/** Panels in their usual places, as the dock describes itself. */
export function usualArrangement(kinds: PanelKind[], width: number, height: number): SerializedDockview {
  const at = (place: PanelKind['place']) => kinds.filter((kind) => kind.place === place);
  function group(place: PanelKind['place'], size: number): Grid['root'][] {
    const views = at(place).map(({ id }) => id);
    return views.length ? [{ type: 'leaf', size, data: { id: place, views, activeView: views[0] } }] : [];
  }
  const leftWidth = Math.round(width * (at('left')[0]?.share ?? 0)) || SIDE_WIDTHS.left;
  const [left, right] = [group('left', leftWidth), group('right', SIDE_WIDTHS.right)];
  const below = group('below', at('below')[0]?.height ?? BELOW_HEIGHT);
  const rest = (whole: number, taken: Grid['root'][]) => taken.reduce((left, { size = 0 }) => left - size, whole);
  const middle: Grid['root'] = {
    type: 'branch',
    size: rest(width, [...left, ...right]),
    data: [...group('centre', rest(height, below)), ...below],
  };
  return {
    grid: {
      root: { type: 'branch', size: height, data: [...left, middle, ...right] },
      width,
      height,
      orientation: 'HORIZONTAL' as Grid['orientation'],
    },
    panels: Object.fromEntries(kinds.map(({ id, title }) => [id, { id, title, contentComponent: id }])),
    activeGroup: 'centre',
  };
}
