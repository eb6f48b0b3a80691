import { inWords, nameOf } from '../collada/asset';
import { worldConversions } from '../collada/stack';
import { shownUnit } from '../edits/physics-limits';
import { toDigits } from '../numbers';
import { isFree, isLocked, kindOf } from '../physics/constraint';
import { Finder } from '../physics/find';
import { AXES, FREEDOMS } from '../physics/forms';
import { targetOf } from '../physics/members';
import { angleUnit } from '../physics/quirks';
import { readSettings } from '../physics/read';
import type { Attachment, Constraint, Motion } from '../physics/types';
import { transformPoint } from '../scene/matrix';
import type { XmlElement } from '../xml/element';
import { bodySections, materialSection } from './physics-body';
import { lengths, numbers, optional, poseFields, yesOrNo } from './physics-fields';
import { fact, type Inspection } from './section';
import type { Details, Field, Section } from './types';

const SUBJECTS = ['rigid_body', 'instance_rigid_body', 'rigid_constraint', 'physics_material', 'physics_scene'];

/** What differs from other elements for one that lies in a body, a constraint, a physical material or a physics scene. */
export function physicsDetails(context: Inspection, element: XmlElement): Partial<Details> | undefined {
  const subject = element.lineage().find(({ name }) => SUBJECTS.includes(name));
  if (!subject) return undefined;
  const finder = new Finder(context.assets);
  const { reading } = finder;
  const heading = { kind: inWords(subject.name), name: nameOf(subject) };
  if (subject.name === 'physics_material')
    return { ...heading, sections: [materialSection(context, reading, subject)] };
  if (subject.name === 'physics_scene') return { ...heading, sections: [sceneSection(finder, subject)] };
  if (subject.name === 'rigid_constraint') return { ...heading, sections: constraintSections(finder, subject) };
  if (subject.name !== 'rigid_body' && !finder.members.some(({ instances }) => instances.includes(subject)))
    return undefined;
  const member = finder.memberOf(subject);
  const target = targetOf(reading, member);
  const sections = bodySections(context, reading, member).filter(({ fields }) => fields.length);
  sections[0].users = finder.members.filter((other) => other.element === member.element).length;
  return { kind: 'Rigid body', name: nameOf(target ?? member.element), node: target?.key, sections };
}

function sceneSection({ reading }: Finder, scene: XmlElement): Section {
  const { gravity, timeStep } = readSettings(reading, scene);
  const written = transformPoint(worldConversions(scene)[1], gravity).map((part) => toDigits(part, 9));
  const fields = [
    optional('Gravity', scene, 'technique_common/gravity', written, lengths(scene, '/s²')),
    optional('Time step', scene, 'technique_common/time_step', [timeStep], {
      unit: 's',
      min: 0.001,
      max: 0.1,
      step: 0.001,
    }),
  ];
  return { title: 'Simulation', fields };
}

function constraintSections(finder: Finder, element: XmlElement): Section[] {
  const constraint = finder.constraintOf(finder.memberOf(element));
  const end = (label: string, held: Attachment | undefined) => {
    const key = held?.body === undefined ? held?.node : finder.bodies[held.body].key;
    if (key === undefined) return fact(label, constraint.attachment ? 'The world' : 'Not found');
    const linked = finder.reading.assets.element(key);
    return fact(label, finder.bodies[held?.body ?? -1]?.name ?? nameOf(linked), linked);
  };
  const general = [
    fact('Type', kindOf(constraint)),
    end('Holds', constraint.attachment),
    end('To', constraint.reference),
    yesOrNo('Enabled', element, 'technique_common/enabled', constraint.enabled),
    yesOrNo('May overlap', element, 'technique_common/interpenetrate', constraint.interpenetrate),
    ...poseFields(element, element.child('attachment'), ['Pivot', 'Pivot rotation']),
  ];
  const reference = element.child('ref_attachment');
  const springs = (['angular', 'linear'] as const).map((motion) => ({
    title: motion === 'angular' ? 'Turning spring' : 'Sliding spring',
    folded: !constraint[motion].spring,
    fields: springFields(finder, element, motion),
  }));
  return [
    { title: 'Constraint', fields: general },
    { title: 'Turning', fields: limitFields(element, constraint, 'angular') },
    { title: 'Sliding', fields: limitFields(element, constraint, 'linear') },
    ...springs,
    ...(reference ? [{ title: 'Other end alone', folded: true, fields: poseFields(reference, reference) }] : []),
  ];
}

function limitFields(element: XmlElement, constraint: Constraint, motion: Motion): Field[] {
  const options = motion === 'angular' ? { unit: '°', step: 0.5, min: -360, max: 360 } : lengths(element);
  return ([0, 1, 2] as const).flatMap((axis) => {
    const range = constraint[motion].limits[axis];
    const label = `${motion === 'angular' ? 'About' : 'Along'} ${AXES[axis]}`;
    const hasNumbers = !isFree(range) && !(isLocked(range) && range[0] === 0);
    const where = { element: element.key, motion, axis };
    const value = FREEDOMS[hasNumbers ? 1 : isFree(range) ? 2 : 0];
    const choice: Field = { kind: 'text', label, options: FREEDOMS, edit: { kind: 'setFreedom', ...where, value } };
    // A field holds no infinity, so an open end shows as the number that exporters use for one.
    const values = range.map((limit) =>
      Number.isFinite(limit) ? toDigits(limit / shownUnit(element, motion), 7) : Math.sign(limit) * 1e9,
    );
    const edit = { kind: 'setLimits', ...where, values } as const;
    const limits = numbers(`${AXES[axis]} limits`, element, values, { ...options, labels: ['min', 'max'], edit });
    return hasNumbers ? [choice, limits] : [choice];
  });
}

function springFields({ reading }: Finder, element: XmlElement, motion: Motion): Field[] {
  const spring = element.child('technique_common', 'spring')?.child(motion);
  const value = (label: string, name: string, fallback: number, options: object) =>
    optional(
      label,
      element,
      `technique_common/spring/${motion}/${name}`,
      [reading.number(spring?.child(name), fallback)],
      options,
    );
  const angle = angleUnit(element) === 1 ? { unit: 'rad' } : { unit: '°', step: 0.5 };
  return [
    value('Stiffness', 'stiffness', spring ? 1 : 0, { min: 0, step: 0.1 }),
    value('Damping', 'damping', 0, { min: 0, step: 0.05 }),
    value('Rests at', 'target_value', 0, motion === 'angular' ? angle : lengths(element)),
  ];
}
