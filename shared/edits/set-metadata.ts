import * as v from 'valibot';
import { describe, isAsset } from '../collada/asset';
import { frameOf, UP_AXES } from '../collada/frame';
import { ensure } from '../collada/insert';
import { createAsset, followFrame } from '../collada/metadata';
import { UserError } from '../errors';
import { UNITS } from '../lengths';
import { authoringTools } from '../ownership/owner';
import { remove, setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { editType, key, text } from './edit';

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
    if (field === 'up_axis' && !UP_AXES.some((axis) => axis === value))
      throw new UserError(`"${value}" is no up axis.`);
    const before = frameOf(element);
    yield* field === 'unit' ? setUnit(asset, value) : setText(yield* ensure(asset, field), value.trim());
    // A transfer repeats the unit and the axis, and a stale copy would resize or tip its asset.
    for (const inner of isFrame ? element.subtree() : []) {
      if (isAsset(inner) && authoringTools(inner).length) yield* followFrame(inner, before, frameOf(element));
    }
  },
});

function* setUnit(asset: XmlElement, name: string): Steps {
  if (!Object.hasOwn(UNITS, name)) throw new UserError(`"${name}" is none of ${Object.keys(UNITS).join(', ')}.`);
  const unit = yield* ensure(asset, 'unit');
  yield* setAttribute(unit, 'name', name);
  yield* setAttribute(unit, 'meter', String(UNITS[name]));
}
