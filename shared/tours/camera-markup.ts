import { conversion, WORLD, type Frame } from '../collada/frame';
import { sourceMarkup } from '../collada/source-markup';
import { xmlName } from '../formats/ids';
import { toDigits } from '../numbers';
import { IDENTITY, length, subtract } from '../scene/matrix';
import { tag, textTag, type Markup } from '../xml/markup';
import { angleKeys, positionKeys, type CurveKey } from './camera-keys';
import type { Route } from './route';
import { FIELD_OF_VIEW } from './tour';
import type { Extent } from './turntable';

/** The far plane's distance, in those of the near plane. */
const DEPTH_RANGE = 1e4;

/** A camera looks down its -Z with its Y up. `roll` and `tilt` stand it upright along the file's up axis. */
const UPRIGHT = {
  X_UP: { sid: 'rotationX', axis: '1 0 0', roll: -90, tilt: 0 },
  Y_UP: { sid: 'rotationY', axis: '0 1 0', roll: 0, tilt: 0 },
  Z_UP: { sid: 'rotationZ', axis: '0 0 1', roll: 0, tilt: 90 },
};

const rounded = (value: number) => toDigits(value, 10) + 0;

/** A camera, a node for it, and the animation that takes the node along the route. `frame` is the scene's. */
export function cameraMarkup(route: Route, extent: Extent, frame: Frame, idFor: (suffix: string) => string) {
  const [id, cameraId] = [idFor(''), idFor('-camera')];
  const name = route.tour.name.trim() ? xmlName(route.tour.name.trim()) : id;
  const { sid, axis, roll, tilt } = UPRIGHT[frame.upAxis];
  const tiltSid = roll ? 'tilt' : 'rotationX';
  const position = positionKeys(route, conversion(WORLD, frame) ?? IDENTITY);
  const yaw = angleKeys(route, 'yaw');
  const pitch = angleKeys(route, 'pitch').map(({ time, value }) => ({ time, value: tilt - value }));
  const first = ([{ value }]: CurveKey[]) => rounded(value);
  const node = tag('node', { id, name }, [
    tag('translate', { sid: 'location' }, position.map(first).join(' ')),
    tag('rotate', { sid }, `${axis} ${first(yaw)}`),
    ...(roll ? [textTag('rotate', `0 0 1 ${roll}`)] : []),
    tag('rotate', { sid: tiltSid }, `1 0 0 ${first(pitch)}`),
    tag('instance_camera', { url: `#${cameraId}` }),
  ]);
  const curves = [
    ...position.map((keys, at) => ({ sid: 'location', member: 'XYZ'[at], keys })),
    { sid, member: 'ANGLE', keys: yaw },
    { sid: tiltSid, member: 'ANGLE', keys: pitch },
  ].map(({ sid, member, keys }) =>
    curveMarkup(keys, `${id}/${sid}`, member, (part) => idFor(`-${sid}-${member}-${part}`)),
  );
  const animation = tag('animation', { id: idFor('-animation'), name }, [
    ...curves.flatMap(({ sources }) => sources),
    ...curves.map(({ sampler }) => sampler),
    ...curves.map(({ channel }) => channel),
  ]);
  return { camera: tag('camera', { id: cameraId, name }, [opticsMarkup(route, extent, frame)]), node, animation };
}

function opticsMarkup({ tour }: Route, { middle, radius }: Extent, { meter }: Frame): Markup {
  const furthest = tour.points.reduce((most, { position }) => Math.max(most, length(subtract(position, middle))), 0);
  const far = (2 * (furthest + radius)) / meter;
  const lens = { yfov: FIELD_OF_VIEW, aspect_ratio: 16 / 9, znear: far / DEPTH_RANGE, zfar: far };
  const numbers = Object.entries(lens).map(([sid, value]) => tag(sid, { sid }, String(toDigits(value, 6))));
  return tag('optics', {}, [tag('technique_common', {}, [tag('perspective', {}, numbers)])]);
}

function curveMarkup(keys: CurveKey[], target: string, member: string, idFor: (part: string) => string) {
  const numbers = (of: (key: CurveKey) => number | number[]) => Float64Array.from(keys.flatMap(of), rounded);
  const handles = (side: 0 | 1) => numbers(({ handles }) => handles?.[side] ?? []);
  const columns = [
    { semantic: 'INPUT', values: numbers(({ time }) => time), params: ['TIME'] },
    { semantic: 'OUTPUT', values: numbers(({ value }) => value), params: [member] },
    {
      semantic: 'INTERPOLATION',
      values: keys.map((key) => (key.handles ? 'BEZIER' : 'LINEAR')),
      params: ['INTERPOLATION'],
    },
    { semantic: 'IN_TANGENT', values: handles(0), params: ['X', 'Y'] },
    { semantic: 'OUT_TANGENT', values: handles(1), params: ['X', 'Y'] },
  ]
    .filter(({ values }) => values.length)
    .map((column) => ({ ...column, part: column.semantic.toLowerCase() }));
  const inputs = columns.map(({ semantic, part }) => tag('input', { semantic, source: `#${idFor(part)}` }));
  return {
    sources: columns.map(({ part, values, params }) =>
      sourceMarkup(idFor(part), idFor(`${part}-array`), values, params),
    ),
    sampler: tag('sampler', { id: idFor('sampler') }, inputs),
    channel: tag('channel', { source: `#${idFor('sampler')}`, target: `${target}.${member}` }),
  };
}
