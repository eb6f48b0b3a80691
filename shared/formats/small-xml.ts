import { XMLParser } from 'fast-xml-parser';
import { InputError, messageOf } from '../errors';
import { UTF8 } from '../xml/encoding';
import { expandReferences } from '../xml/text';
import { narrowText } from './text';

export interface SmallElement {
  name: string;
  text: string;
  children: SmallElement[];
}

type Parsed = Record<string, Parsed[] | string>;

const MAX_BYTES = 2 ** 26;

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
    return toElement('', parser.parse(UTF8.decode(narrowText(bytes))));
  } catch (error) {
    throw new InputError(messageOf(error));
  }
}

function toElement(name: string, content: Parsed[]): SmallElement {
  const element: SmallElement = { name, text: '', children: [] };
  for (const [key, value] of content.flatMap((item) => Object.entries(item))) {
    if (typeof value === 'string') element.text += expandReferences(value, () => undefined);
    else element.children.push(toElement(key, value));
  }
  return element;
}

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
