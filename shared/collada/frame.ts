import { fromAxes, IDENTITY, multiply, scaling, transpose, type Matrix } from '../scene/matrix';
import type { XmlElement } from '../xml/element';
import { parseNumber } from '../xml/numbers';
import { inherited, metadataOf } from './asset';

export const UP_AXES = ['X_UP', 'Y_UP', 'Z_UP'] as const;
export type UpAxis = (typeof UP_AXES)[number];

/** The unit and up axis that an element's numbers are in. */
export interface Frame {
  unit: string;
  meter: number;
  upAxis: UpAxis;
}

export const WORLD: Frame = { unit: 'meter', meter: 1, upAxis: 'Y_UP' };

const TO_Y_UP: Record<UpAxis, Matrix> = {
  X_UP: fromAxes([0, 1, 0], [-1, 0, 0], [0, 0, 1]),
  Y_UP: IDENTITY,
  Z_UP: fromAxes([1, 0, 0], [0, 0, -1], [0, 1, 0]),
};

/** Undefined when the `<unit>` gives no usable length. */
export function meterOf(unit: XmlElement): number | undefined {
  const meter = parseNumber(unit.attribute('meter') ?? '1');
  return meter > 0 && meter < Infinity ? meter : undefined;
}

export const upAxisOf = (element: XmlElement | undefined): UpAxis | undefined =>
  UP_AXES.find((axis) => axis === element?.text.toUpperCase());

/** Each of the two comes from the nearest `<asset>` that gives it. */
export function frameOf(element: XmlElement): Frame {
  const outer = element.parent ? outerFrame(element.parent) : WORLD;
  const asset = metadataOf(element);
  if (!asset) return outer;
  const unit = asset.child('unit');
  const meter = unit && meterOf(unit);
  return {
    unit: meter ? (unit.attribute('name') ?? 'meter') : outer.unit,
    meter: meter ?? outer.meter,
    upAxis: upAxisOf(asset.child('up_axis')) ?? outer.upAxis,
  };
}

const outerFrame = inherited(frameOf);

/** Undefined when there is nothing to convert. */
export function conversion(from: Frame, to: Frame): Matrix | undefined {
  if (isSame(from, to)) return undefined;
  const factor = from.meter / to.meter;
  return multiply(scaling(factor, factor, factor), multiply(transpose(TO_Y_UP[to.upAxis]), TO_Y_UP[from.upAxis]));
}

/** The frame that a node's matrix leads into: its parent's, or for a whole scene, the world's. */
export const outerFrameOf = ({ name, parent }: XmlElement): Frame =>
  name === 'node' && parent ? outerFrame(parent) : WORLD;

const isSame = (a: Frame, b: Frame) => a.meter === b.meter && a.upAxis === b.upAxis;

/**
 * The conversion for an instance of `target`, whose numbers are in `from`, in a node that is in `to`.
 * What has no frame but its own file's takes that of the node, as the conformance suite's pictures show.
 */
export function instanceConversion(
  instance: XmlElement,
  target: XmlElement,
  from: Frame,
  to: Frame,
): Matrix | undefined {
  if (isSame(from, to)) return undefined;
  return target.document === instance.document && isSame(from, frameOf(target.document.root))
    ? undefined
    : conversion(from, to);
}
