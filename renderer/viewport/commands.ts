import { Box3 } from 'three';
import { toggleTransparency } from '../shaders/choices';
import type { Session } from '../store/session';
import { AXIS_VIEWS, type AxisView } from './camera/orbit';
import { boundsOf } from './drawing/bounds';
import { originOf } from './drawing/instance-matrix';

import type { Settings } from './settings';
import { viewOf, viewsOf } from './view';

type Command = (session: Session) => void;
type Switch = { [Name in keyof Settings]-?: Settings[Name] extends boolean ? Name : never }[keyof Settings];

const change =
  (next: (settings: Settings) => Partial<Settings>): Command =>
  (session) =>
    viewOf(session).settings.setState(next);
const choose = (choice: Partial<Settings>) => change(() => choice);
const toggle = (name: Switch) => change((settings) => ({ [name]: !settings[name] }));
const lookFrom =
  (side: AxisView): Command =>
  (session) =>
    viewOf(session).rig.move((orbit) => orbit.lookFrom(side));

function frameAll(session: Session): void {
  const { picture, rig, overlays } = viewOf(session);
  const box = boundsOf(picture.stage.all());
  for (const overlay of overlays) box.union(overlay.bounds?.() ?? box);
  rig.move((orbit) => orbit.frame(box, rig.aspect));
}

function frameSelection(session: Session): void {
  const { picture, rig, selection } = viewOf(session);
  if (!selection.size) return frameAll(session);
  const drawn = boundsOf(picture.stage.below(selection));
  const box = drawn.isEmpty() ? new Box3().setFromPoints([...selection].map(({ world }) => originOf(world))) : drawn;
  rig.move((orbit) => orbit.frame(box, rig.aspect));
}

/** Looks through the selected camera, or else the next one, and after the last returns to the free view. */
function nextCamera(session: Session): void {
  const { settings, status } = viewOf(session);
  const { through } = settings.getState();
  const paths = status.getState().cameras.map(({ path }) => path);
  const selected = through ? undefined : session.store.getState().selection.findLast((path) => paths.includes(path));
  settings.setState({ through: selected ?? paths[paths.indexOf(through ?? '') + 1] });
}

function nextView(session: Session): void {
  const { shown, active } = viewsOf(session).store.getState();
  viewsOf(session).activate(shown[(shown.indexOf(active) + 1) % shown.length]);
}

/** By their ids in shared/commands.ts. */
export const viewportCommands: Record<string, Command> = {
  'tool-select': choose({ tool: 'select' }),
  'tool-translate': choose({ tool: 'translate' }),
  'tool-rotate': choose({ tool: 'rotate' }),
  'tool-scale': choose({ tool: 'scale' }),
  'toggle-local': toggle('local'),
  'toggle-snap': toggle('snap'),
  'frame-selection': frameSelection,
  'frame-all': frameAll,
  ...Object.fromEntries(Object.keys(AXIS_VIEWS).map((side) => [`view-${side}`, lookFrom(side as AxisView)])),
  'toggle-orthographic': change(({ orthographic }) => ({ orthographic: !orthographic, through: undefined })),
  'next-camera': nextCamera,
  'views-1': (session) => viewsOf(session).show(1),
  'views-2': (session) => viewsOf(session).show(2),
  'views-4': (session) => viewsOf(session).show(4),
  'next-view': nextView,
  'pause-drawing': (session) => viewsOf(session).store.setState(({ paused }) => ({ paused: !paused })),
  'refresh-drawing': (session) => viewsOf(session).refresh(),
  'mode-lit': choose({ mode: 'lit' }),
  'mode-unlit': choose({ mode: 'unlit' }),
  'mode-wireframe': choose({ mode: 'wireframe' }),
  'mode-normals': choose({ mode: 'normals' }),
  'mode-uv': choose({ mode: 'uv' }),
  'mode-edges': choose({ mode: 'edges' }),
  'mode-sides': choose({ mode: 'sides' }),
  'toggle-file-lights': change(({ lights }) => ({ lights: lights === 'file' ? 'studio' : 'file' })),
  'toggle-transparency': toggleTransparency,
  'toggle-grid': toggle('grid'),
  'toggle-bounds': toggle('bounds'),
  'toggle-markers': toggle('markers'),
};
