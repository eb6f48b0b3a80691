import * as v from 'valibot';
import { frameOf } from '../collada/frame';
import { ensure } from '../collada/insert';
import { UserError } from '../errors';
import { toDigits } from '../numbers';
import { FREE, LIMITS, unitOf, writtenLimits } from '../physics/constraint';
import { FREEDOMS } from '../physics/forms';
import type { Motion } from '../physics/types';
import { setNumbers, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { editType, elementOfKind, finite, key, text } from './edit';
import { changeOf } from './physics-values';

/** Radians or metres for each unit that an artist sees: degrees, and the file's unit of length. */
export const shownUnit = (constraint: XmlElement, motion: Motion): number =>
  motion === 'angular' ? Math.PI / 180 : frameOf(constraint).meter;

/** In the units that an artist sees. */
export function* writeLimits(constraint: XmlElement, motion: Motion, axis: number, range: readonly number[]): Steps {
  const factor = shownUnit(constraint, motion) / unitOf(constraint, motion);
  const written = writtenLimits(constraint, motion);
  for (const [at, end] of ['min', 'max'].entries()) {
    const element = yield* ensure(constraint, 'technique_common', 'limits', LIMITS[motion], end);
    yield* setNumbers(element, written[at].with(axis, toDigits(range[at] * factor, 9)));
  }
}

/** What an axis gets when it is first limited: a quarter turn or half a metre, each way. */
export function usualLimits(constraint: XmlElement, motion: Motion): number[] {
  const reach = motion === 'angular' ? 90 : toDigits(0.5 / shownUnit(constraint, motion), 2);
  return [-reach, reach];
}

const AXIS = { element: key, motion: v.picklist(['angular', 'linear']), axis: v.picklist([0, 1, 2]) };

/** Locks, limits or frees one axis of a constraint. */
export const setFreedom = editType({
  fields: { ...AXIS, value: v.pipe(text, v.values(FREEDOMS)) },
  label: (context, { element }) => changeOf('limits', context, element),
  steps({ assets }, { element, motion, axis, value }) {
    const constraint = elementOfKind(assets, element, 'rigid_constraint');
    const ranges = [[0, 0], usualLimits(constraint, motion), FREE];
    return writeLimits(constraint, motion, axis, ranges[FREEDOMS.indexOf(value)]);
  },
});

export const setLimits = editType({
  fields: { ...AXIS, values: v.pipe(v.array(finite), v.length(2)) },
  label: (context, { element }) => changeOf('limits', context, element),
  steps({ assets }, { element, motion, axis, values }) {
    if (values[0] > values[1]) throw new UserError('The lower limit cannot be above the upper one.');
    return writeLimits(elementOfKind(assets, element, 'rigid_constraint'), motion, axis, values);
  },
});
