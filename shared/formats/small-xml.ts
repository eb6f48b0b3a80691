import { XMLParser } from 'fast-xml-parser';
import { InputError, messageOf } from '../errors';
import { decodeText, narrowText } from './text';

export interface SmallElement {
  name: string;
  text: string;
  children: SmallElement[];
}

type Parsed = Record<string, Parsed[] | string>;

const MAX_BYTES = 2 ** 26;
const PREDEFINED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Reads the XML around a document (KML, manifests) without its attributes, prefixes or declared entities. */
export function readSmallXml(bytes: Uint8Array): SmallElement {
  if (bytes.length > MAX_BYTES) throw new InputError(`It is larger than ${MAX_BYTES / 2 ** 20} MiB.`);
  const parser = new XMLParser({
    preserveOrder: true,
    removeNSPrefix: true,
    processEntities: false,
    parseTagValue: false,
  });
  try {
    return toElement('', parser.parse(decodeText(narrowText(bytes))));
  } catch (error) {
    throw new InputError(messageOf(error));
  }
}

function toElement(name: string, content: Parsed[]): SmallElement {
  const element: SmallElement = { name, text: '', children: [] };
  for (const [key, value] of content.flatMap((item) => Object.entries(item))) {
    if (typeof value === 'string') element.text += unescapeXml(value);
    else element.children.push(toElement(key, value));
  }
  return element;
}

const unescapeXml = (text: string): string =>
  text.replace(/&(?:(amp|lt|gt|quot|apos)|#(x[\da-f]+|\d+));/gi, (whole, name?: string, code?: string) =>
    name ? (PREDEFINED[name] ?? whole) : String.fromCodePoint(Number(`0${code}`)),
  );

/** The text at the end of a path of child names. */
export function textAt(element: SmallElement | undefined, ...path: string[]): string | undefined {
  for (const name of path) element = element?.children.find((child) => child.name === name);
  return element?.text || undefined;
}

/** Every element below `root`, with its parent, in document order. */
export function* descendants(root: SmallElement): Iterable<[element: SmallElement, parent: SmallElement]> {
  for (const child of root.children) {
    yield [child, root];
    yield* descendants(child);
  }
}
