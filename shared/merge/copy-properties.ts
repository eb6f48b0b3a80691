import { mustPrecede, placeFor } from '../collada/insert';
import { propertySteps } from '../ownership/properties';
import { bytesOf } from '../xml/bytes';
import { copyTo, holdNumbers, remove, setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { sameText } from './equal';

/**
 * Makes the asset's properties, as `propertiesOf` names them, equal to those of `model`, which may be in another
 * document. An element on the way that only one of the two has is copied or removed whole. Pointers are copied as
 * they are written. Give all properties at once: a removal renumbers steps such as `rotate(2)`.
 */
export const copyProperties = (asset: XmlElement, properties: readonly string[], model: XmlElement): Steps =>
  copyBelow(asset, model, '', properties);

function* copyBelow(element: XmlElement, model: XmlElement, path: string, wanted: readonly string[]): Steps {
  for (const name of new Set([...element.attributes.keys(), ...model.attributes.keys()])) {
    if (wanted.includes(`${path}@${name}`)) yield* setAttribute(element, name, model.attribute(name));
  }
  const [own, theirs] = [propertySteps(element), propertySteps(model)];
  const pathOf = (step: string) => (path ? `${path}/${step}` : step);
  // Where an element turns from empty to filled, or back, its own property stands for all that is in it.
  const isWhole = wanted.includes(path);
  const under = (step: string) => wanted.filter((property) => liesIn(property, pathOf(step)));
  for (const [step, child] of own) {
    if (!theirs.has(step) && (isWhole || under(step).length)) yield* remove(child);
  }
  if (isWhole && !model.children.length) yield* copyText(element, model);
  let previous: XmlElement | undefined;
  for (const [step, original] of theirs) {
    const [child, inner] = [own.get(step), under(step)];
    if (child && inner.length) yield* copyBelow(child, original, pathOf(step), inner);
    if (child || !(isWhole || inner.length)) previous = child ?? previous;
    else previous = yield* copyTo(element, placeAfter(previous, element, original), original);
  }
}

const liesIn = (property: string, path: string) =>
  property.startsWith(path) && ['/', '@', undefined].includes(property[path.length]);

/** As early as the model and the schema allow, because the order of transforms matters. */
function placeAfter(previous: XmlElement | undefined, parent: XmlElement, { name }: XmlElement): number {
  const last = placeFor(parent, name);
  const mustFollow = (sibling: XmlElement) => mustPrecede(parent, sibling.name, name);
  let index = previous ? parent.children.indexOf(previous) + 1 : 0;
  while (index < last && mustFollow(parent.children[index])) index++;
  return Math.min(index, last);
}

function* copyText(element: XmlElement, model: XmlElement): Steps {
  if (sameText(element, model)) return;
  if (model.patch?.numbers) return yield* holdNumbers(element, model.patch.numbers);
  const [from, to] = [model.document.encoding, element.document.encoding];
  const bytes = bytesOf(model.tail);
  yield { op: 'setText', element: element.key, text: from.name === to.name ? bytes : to.encode(from.decode(bytes)) };
}
