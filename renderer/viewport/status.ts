import type { Quaternion } from 'three';
import { inWords } from '../../shared/collada/asset';
import type { Path, Scene } from '../../shared/scene/scene';
import { choicesOf } from '../shaders/choices';
import type { Session } from '../store/session';
import { placedCameras } from './camera/file-camera';
import { AXIS_VIEWS, Orbit } from './camera/orbit';
import type { Rig } from './camera/rig';
import { gridStep } from './drawing/grid';
import type { Picture } from './drawing/picture';
import type { Settings } from './settings';
import { MAX_LIGHTS } from './shading/lights';
import { explainHandle } from './tools/movable';

/** What the latest frame showed, for the controls around it. */
export interface Status {
  /** The frame had every mesh and texture. */
  isComplete: boolean;
  /** The camera's, or the side that it looks from. */
  name: string;
  triangles: number;
  gridStep: number;
  orientation: Quaternion;
  cameras: { path: Path; name: string }[];
  /** Why the picture is empty. */
  emptiness?: { title: string; detail: string };
  note?: string;
  /** Why the swatch that is being dragged cannot be dropped here. */
  refusal?: string;
}

export const INITIAL_STATUS: Status = {
  isComplete: false,
  name: '',
  triangles: 0,
  gridStep: 1,
  orientation: new Orbit().orientation,
  cameras: [],
};

const READINGS = {
  auto: undefined,
  written: 'Transparency is read as written.',
  inverted: 'Transparency is inverted.',
};

export function describeView(session: Session, picture: Picture, rig: Rig, settings: Settings): Status {
  const { scene } = session;
  const { stage, shading } = picture;
  const { progress, selection } = session.store.getState();
  const active = settings.tool !== 'select' && selection.length ? scene.at(selection[selection.length - 1]) : undefined;
  const lights = [...stage.fixtures].filter(({ glyph }) => glyph !== 'camera' && glyph !== 'ambient').length;
  const cameras = placedCameras(scene, stage.fixtures).map(({ placement }) => ({
    path: placement.path,
    name: placement.node.name,
  }));
  return {
    isComplete: !progress && !shading.isLoading,
    triangles: stage.triangles,
    gridStep: gridStep(rig.orbit),
    orientation: rig.camera().quaternion,
    cameras,
    name: cameras.find(({ path }) => path === settings.through)?.name ?? nameOf(rig.orbit, settings),
    emptiness: !progress && picture.isEmpty ? explainEmptiness(session, settings.markers) : undefined,
    note:
      (active && explainHandle(scene, active)) ??
      (settings.lights === 'file' ? explainLights(lights) : undefined) ??
      READINGS[choicesOf(session).getState().transparency],
  };
}

function nameOf(orbit: Orbit, { orthographic }: Settings): string {
  const side = Object.entries(AXIS_VIEWS).find(([, [yaw, pitch]]) => yaw === orbit.yaw && pitch === orbit.pitch)?.[0];
  return side ? inWords(side) : orthographic ? 'Orthographic' : 'Perspective';
}

function explainLights(count: number): string | undefined {
  if (count > MAX_LIGHTS) return `Only the first ${MAX_LIGHTS} of the file’s ${count} lights shine.`;
  return count ? undefined : 'The file has no directional, point or spot light.';
}

function explainEmptiness({ scene, store }: Session, showsMarkers: boolean): Status['emptiness'] {
  const { hidden, hiddenLayers, isolated, tint } = store.getState();
  // A tint may leave out every surface, and its legend says so.
  if (tint) return undefined;
  if (hidden.size || hiddenLayers.size || isolated.size) {
    return { title: 'No surface is shown', detail: 'Some nodes are hidden or isolated in the outliner.' };
  }
  if (showsMarkers && scene.root?.subtree().some(({ node }) => node.role === 'joint')) {
    return { title: 'A skeleton with no mesh', detail: describeContents(scene) };
  }
  return { title: 'Nothing to draw', detail: describeContents(scene) };
}

export function describeContents(scene: Scene): string {
  const nodes = scene.root?.subtree().map(({ node }) => node) ?? [];
  const count = (kind: string) => nodes.flatMap(({ instances }) => instances).filter((it) => it.kind === kind).length;
  const counts: [number, string][] = [
    [nodes.filter(({ role }) => role === 'joint').length, 'joint'],
    [count('light'), 'light'],
    [count('camera'), 'camera'],
    [count('missing'), 'broken link'],
    [count('mesh'), 'empty shape'],
    [scene.all('material').length, 'material'],
  ];
  const held = counts.filter(([number]) => number).map(([number, noun]) => `${number} ${noun}${number > 1 ? 's' : ''}`);
  return held.length
    ? `This file holds ${new Intl.ListFormat('en-GB').format(held)}.`
    : 'The Contents panel lists what this file holds.';
}
