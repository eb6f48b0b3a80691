import { bytesOf, concat, sameBytes } from '../xml/bytes';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { elementBytes } from '../xml/write';
import { Pairing } from './pairing';

const signOf = (element: XmlElement) => [element.qualifiedName, element.id ?? element.attribute('name')].join(' ');

const endTagOf = ({ source, contentEnd, end }: XmlElement) => source.subarray(contentEnd, end);

/** No primitive changes a lead or an end tag in place. */
const canBecome = (a: XmlElement, b: XmlElement) =>
  sameBytes(bytesOf(a.lead), bytesOf(b.lead)) &&
  (sameBytes(endTagOf(a), endTagOf(b)) || sameBytes(elementBytes(a), elementBytes(b)));

/** Gives the element the bytes of `model`, which has the same name and encoding. What stays keeps its keys. */
export function* become(element: XmlElement, model: XmlElement): Steps {
  if (sameBytes(elementBytes(element), elementBytes(model))) return;
  const startTag = bytesOf(model.startTag);
  if (!sameBytes(bytesOf(element.startTag), startTag)) yield { op: 'setAttribute', element: element.key, startTag };
  const kept = keptChildren(element, model);
  const stays = new Set(kept.values());
  for (const child of element.children) if (!stays.has(child)) yield { op: 'remove', element: child.key, stays: 0 };
  for (const [index, wanted] of model.children.entries()) {
    const child = kept.get(wanted);
    if (child) yield* become(child, wanted);
    else
      yield {
        op: 'insert',
        parent: element.key,
        index,
        stays: 0,
        bytes: concat([bytesOf(wanted.lead), elementBytes(wanted)]),
      };
  }
  const text = bytesOf(model.tail);
  if (element.patch?.numbers || !sameBytes(bytesOf(element.tail), text))
    yield { op: 'setText', element: element.key, text };
}

/** By the model's child that each will be. They keep their order. */
function keptChildren(element: XmlElement, model: XmlElement): Map<XmlElement, XmlElement> {
  const pairing = new Pairing<XmlElement>();
  pairing.inOrder(model.children, element.children, signOf);
  const places = new Map(element.children.map((child, at) => [child, at]));
  const kept = new Map<XmlElement, XmlElement>();
  let last = -1;
  for (const wanted of model.children) {
    const child = pairing.forward.get(wanted);
    const at = (child && places.get(child)) ?? -1;
    if (!child || at <= last || !canBecome(child, wanted)) continue;
    kept.set(wanted, child);
    last = at;
  }
  return kept;
}
