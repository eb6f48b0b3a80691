import * as v from 'valibot';
import { assetOf, nameOf } from '../collada/asset';
import { UserError } from '../errors';
import { setNumbers as writeNumbers } from '../xml/compose';
import { readNumbers } from '../xml/numbers';
import { editType, finite, key } from './edit';

/** Any element that holds numbers: a transform, a colour, a light's or a camera's value. */
export const setNumbers = editType({
  fields: { element: key, values: v.pipe(v.array(finite), v.minLength(1), v.maxLength(4096)) },
  label({ assets }, edit) {
    const element = assets.element(edit.element);
    const what = /^(color|float\d?)$/.test(element.name) && element.closest('effect') ? element.parent : element;
    return `Change ${what?.name.replaceAll('_', ' ')} of ${nameOf(assetOf(element) ?? element)}`;
  },
  *steps({ assets }, { element: target, values }) {
    const element = assets.element(target);
    const old = readNumbers(element);
    if (element.children.length || (old.length > 0 && old.every(Number.isNaN) && !/nan|#/i.test(element.text))) {
      throw new UserError(`<${element.name}> does not hold numbers.`);
    }
    yield* writeNumbers(element, values);
  },
});
