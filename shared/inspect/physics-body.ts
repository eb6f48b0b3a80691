import { inWords, nameOf } from '../collada/asset';
import { frameOf } from '../collada/frame';
import { isTrue, shapeOf } from '../collada/geometry';
import type { Reading } from '../collada/reading';
import { unitSymbol } from '../lengths';
import {
  MATERIAL_HOLDERS,
  materialAt,
  materialHolder,
  readBody,
  readSurface,
  restingAnchor,
  setting,
  shapesOf,
} from '../physics/body';
import { massOf } from '../physics/mass';
import { targetOf, type Member } from '../physics/members';
import { goesByMesh, isBlankMaterial } from '../physics/quirks';
import { formOf } from '../physics/shape';
import { DEFAULT_DENSITY } from '../physics/types';
import type { XmlElement } from '../xml/element';
import { readNumbers } from '../xml/numbers';
import { lengths, materialChoice, numbers, optional, poseFields, removal, yesOrNo } from './physics-fields';
import { assetSection, fact, valuesOf, type Inspection } from './section';
import type { Field, Section } from './types';

const MOST_SHAPES = 40;
const SIZES: Record<string, string> = { half_extents: 'Half size', radius1: 'Top radius', radius2: 'Bottom radius' };

export function bodySections(context: Inspection, reading: Reading, member: Member): Section[] {
  const body = readBody(reading, member);
  const { element, instances } = member;
  // A value is changed where it is given, which may be on an instance.
  const giver = (...names: string[]) => setting(member, ...names)?.parent?.parent ?? element;
  const value = (label: string, name: string, values: number[], options = {}, holder = giver(name)) =>
    optional(label, holder, `technique_common/${name}`, values, options);
  const automatic = (name: string, label: string) => {
    const given = setting(member, name);
    return given ? [removal(label, given)] : [];
  };
  const target = targetOf(reading, member);
  const holder = setting(member, ...MATERIAL_HOLDERS);
  const material = materialAt(reading, holder);
  const general = [
    target ? fact('Node', nameOf(target), target) : fact('Node', 'None'),
    ...(body.collision ? [fact('Collision node', 'Rebuilding it replaces its shapes.')] : []),
    yesOrNo('Dynamic', giver('dynamic'), 'technique_common/dynamic', body.dynamic),
    ...materialChoice(reading, giver(...MATERIAL_HOLDERS), holder),
  ];
  const space = restingAnchor(reading, body);
  const mass = body.mass ?? body.parts.reduce((sum, part) => sum + massOf(part, space), 0);
  const weight = [
    value('Mass', 'mass', [mass], { unit: 'kg', min: 0, step: mass / 100 || 0.01 }),
    ...(body.mass === undefined ? [fact('', 'From the shapes')] : automatic('mass', 'Take the mass from the shapes')),
  ];
  const inertia = [
    value('Moments', 'inertia', body.inertia ?? [0, 0, 0], { min: 0 }),
    ...(body.inertia
      ? automatic('inertia', 'Take the moments from the shapes')
      : [fact('', 'From the shapes, while any is 0')]),
    ...poseFields(giver('mass_frame'), setting(member, 'mass_frame'), ['Centre of mass', 'Axes']),
    ...(body.massFrame
      ? automatic('mass_frame', 'Take the centre from the shapes')
      : [fact('', 'From the shapes, until it is set')]),
  ];
  const speed = (label: string, name: string, options: object) =>
    value(label, name, reading.numbers(setting(member, name), [0, 0, 0]), options, instances[0]);
  const speeds = instances.length
    ? [
        speed('Velocity', 'velocity', lengths(instances[0], '/s')),
        speed('Spin', 'angular_velocity', { unit: '°/s', step: 1 }),
      ]
    : [];
  const shapes = shapesOf(member);
  const rest = shapes.length > MOST_SHAPES ? [fact('Not listed', `${shapes.length - MOST_SHAPES} more shapes`)] : [];
  return [
    { title: 'Rigid body', fields: [...general, ...weight] },
    ...shapes
      .slice(0, MOST_SHAPES)
      .map((shape) => ({ ...shapeSection(reading, shape, shapes.length, body.dynamic), folded: shapes.length > 3 })),
    { title: 'More shapes', fields: rest },
    ...(material ? [materialSection(context, reading, material)] : []),
    { title: 'Inertia', folded: true, fields: inertia },
    { title: 'At the start', folded: true, fields: speeds },
  ];
}

function shapeSection(reading: Reading, shape: XmlElement, count: number, isDynamic: boolean): Section {
  const form = formOf(shape);
  const geometry = form?.name === 'instance_geometry' ? reading.find(form, ['geometry']) : undefined;
  const isConcave = geometry && shapeOf(geometry)?.name !== 'convex_mesh';
  const sizes = (form?.children ?? []).flatMap((size): Field[] => {
    if (size.name === 'extra' || size.name === 'bind_material') return [];
    const values = valuesOf(
      size,
      readNumbers(size).map(() => 0),
    );
    const labels = { 2: ['X', 'Z'], 3: ['X', 'Y', 'Z'], 4: ['A', 'B', 'C', 'D'] }[values.length];
    const options = size.name === 'equation' ? { labels } : { ...lengths(shape), min: 0, labels };
    return [numbers(SIZES[size.name] ?? inWords(size.name), size, values.length ? values : [0], options)];
  });
  const { meter } = frameOf(shape);
  const density = reading.number(shape.child('density'), DEFAULT_DENSITY * meter ** 3);
  const mass = shape.child('mass');
  const fields = [
    ...(geometry ? [fact('Geometry', nameOf(geometry), geometry)] : []),
    ...(isConcave && isDynamic ? [fact('', 'It moves as its convex hull.')] : []),
    ...(!geometry && goesByMesh(shape) ? [fact('', 'Fitted to the mesh, as in Blender.')] : []),
    ...sizes,
    ...poseFields(shape, shape),
    ...(mass
      ? [
          optional('Mass of shape', shape, 'mass', valuesOf(mass, [0]), { unit: 'kg', min: 0 }),
          removal('Go by density', mass),
        ]
      : [
          optional('Density', shape, 'density', [density], {
            unit: `kg/${unitSymbol(meter) || 'unit'}³`,
            min: 0,
            step: density / 100 || 0.01,
          }),
        ]),
    yesOrNo('Hollow', shape, 'hollow', isTrue(shape.child('hollow')?.text)),
    ...(count > 1 || materialHolder(shape) ? materialChoice(reading, shape, materialHolder(shape)) : []),
    ...(count > 1 ? [removal('Delete this shape', shape)] : []),
  ];
  const kind = geometry ? (isConcave ? 'mesh' : 'convex hull') : (form?.name ?? 'empty');
  return { title: `Shape: ${kind.replaceAll('_', ' ')}`, fields };
}

export function materialSection(context: Inspection, reading: Reading, material: XmlElement): Section {
  const surface = readSurface(reading, material);
  const value = (label: string, name: string, shown: number, max?: number) =>
    optional(label, material, `technique_common/${name}`, [shown], { min: 0, max, step: 0.005 });
  const fields = [
    value('Static friction', 'static_friction', surface.staticFriction),
    value('Sliding friction', 'dynamic_friction', surface.dynamicFriction),
    value('Bounce', 'restitution', surface.restitution, 1),
    ...(isBlankMaterial(material) ? [fact('', 'The exporter wrote zeros. These stand in.')] : []),
  ];
  const { asset } = assetSection(context, '', material, []);
  return { title: 'Physical material', asset, users: context.users.of(material).length, fields };
}
