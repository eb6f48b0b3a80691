import { bytesOf, toBinary } from '../xml/bytes';
import type { XmlElement } from '../xml/element';
import { sameAttribute } from './equal';
import { mergeOrder } from './order';
import { changedSide, mapTrio, pickQuietly, type Side, type Trio } from './trio';

const ATTRIBUTE = /[ \t\r\n]*([^ \t\r\n"'=]+)[ \t\r\n]*=[ \t\r\n]*(?:"[^"]*"|'[^']*')/g;

function split(element: XmlElement) {
  const tag = toBinary(bytesOf(element.startTag));
  const [opening] = /^<[^ \t\r\n/>]+/.exec(tag) ?? [''];
  const attributes = new Map(
    [...tag.slice(opening.length).matchAll(ATTRIBUTE)].map(([written, name]) => [name, written]),
  );
  const [, space] = /([ \t\r\n]*)\/?>$/.exec(tag) ?? [];
  return { name: opening.slice(1), attributes, space };
}

/** The merged tag's name and its bytes, as a binary string, short of its closing `>` or `/>`. */
export function mergeStartTag(
  trio: Trio<XmlElement>,
  /** Undefined stands for the element's name. */
  settle: (attribute: string | undefined) => Side,
): { name: string; tag: string } {
  const tags = mapTrio(trio, split);
  const names = mapTrio(tags, ({ name }) => name);
  const name = names[changedSide(names) ?? settle(undefined)] ?? '';
  const listOf = (version: keyof typeof tags) => [...(tags[version]?.attributes.keys() ?? [])];
  const order = mergeOrder(
    { base: listOf('base'), ours: listOf('ours'), theirs: listOf('theirs') },
    { classOf: () => '', join: (ours, theirs) => (ours[0] < theirs[0] ? [...ours, ...theirs] : [...theirs, ...ours]) },
  );
  const attributes = order.map((attribute) => {
    const written = mapTrio(tags, (tag) => tag.attributes.get(attribute));
    const holders = mapTrio(trio, (element) => (element.attribute(attribute) === undefined ? undefined : element));
    const side =
      changedSide(written) ?? changedSide(holders, (a, b) => sameAttribute(a, b, attribute)) ?? settle(attribute);
    return written[side] ?? '';
  });
  // Some exporters leave out the space between attributes, but the first needs one.
  const list = attributes.join('').replace(/^(?=[^ \t\r\n])/, ' ');
  return { name, tag: `<${name}${list}${pickQuietly(mapTrio(tags, ({ space }) => space))}` };
}
