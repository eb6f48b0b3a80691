import * as v from 'valibot';
import { describe, isAsset } from '../collada/asset';
import { UP_AXES } from '../collada/frame';
import { ensure } from '../collada/insert';
import { createAsset } from '../collada/metadata';
import { UserError } from '../errors';
import { remove, setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { editType, key, text } from './edit';

export const UNITS: Record<string, number> = { millimeter: 0.001, centimeter: 0.01, meter: 1, kilometer: 1000, inch: 0.0254, foot: 0.3048, yard: 0.9144 }; // prettier-ignore

export const TEXT_FIELDS = ['title', 'subject', 'keywords', 'revision'] as const;

/** A field of an `<asset>`. The unit and up axis say what the numbers mean: no number is converted. */
export const setMetadata = editType({
  fields: { element: key, field: v.picklist([...TEXT_FIELDS, 'unit', 'up_axis']), value: text },
  label: (_, { field }) => `Change ${field.replace('_', ' ')}`,
  *steps({ assets }, { field, value, ...edit }) {
    const element = assets.element(edit.element);
    const isFrame = field === 'unit' || field === 'up_axis';
    // Other readers ignore a nested unit or axis.
    if (element.parent && (isFrame || !isAsset(element) || element.name === 'visual_scene')) {
      throw new UserError(`The ${field.replace('_', ' ')} of the ${describe(element)} cannot be changed.`);
    }
    const old = element.child('asset', field);
    if (!isFrame && !value.trim()) return old ? yield* remove(old) : undefined;
    const asset = element.child('asset') ?? (yield* createAsset(element, [], new Date()));
    if (field === 'unit') return yield* setUnit(asset, value);
    if (field === 'up_axis' && !UP_AXES.some((axis) => axis === value))
      throw new UserError(`"${value}" is no up axis.`);
    yield* setText(yield* ensure(asset, field), value.trim());
  },
});

function* setUnit(asset: XmlElement, name: string): Steps {
  if (!Object.hasOwn(UNITS, name)) throw new UserError(`"${name}" is none of ${Object.keys(UNITS).join(', ')}.`);
  const unit = yield* ensure(asset, 'unit');
  yield* setAttribute(unit, 'name', name);
  yield* setAttribute(unit, 'meter', String(UNITS[name]));
}
