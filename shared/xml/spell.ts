import { utf8 } from './bytes';
import { XmlDocument, type KeyTable } from './document';
import type { XmlElement } from './element';
import type { Layout } from './layout';
import type { Markup, NumberArray } from './markup';
import { apply } from './primitives';
import { escapeAttribute, escapeText } from './text';

/** The markup as text. Bulk numbers are left out: see `heldNumbers`. */
export function spellMarkup({ name, attributes, content }: Markup, layout: Layout, prefix = ''): string {
  const written = Object.entries(attributes).map(([attribute, value]) =>
    value === undefined ? '' : ` ${attribute}="${escapeAttribute(String(value))}"`,
  );
  const open = `<${prefix}${name}${written.join('')}`;
  const close = `</${prefix}${name}>`;
  if (typeof content === 'string') return `${open}>${escapeText(content)}${close}`;
  if (!Array.isArray(content) || !content.length) return `${open}/>`;
  const inner = { ...layout, indent: layout.indent + layout.step };
  const children = content.map((child) => inner.newline + inner.indent + spellMarkup(child, inner, prefix));
  return `${open}>${children.join('')}${layout.newline}${layout.indent}${close}`;
}

/** Pairs the markup's bulk numbers with the elements that were made from it. */
export function* heldNumbers({ content }: Markup, element: XmlElement): Iterable<[XmlElement, NumberArray]> {
  if (typeof content === 'string') return;
  if (!Array.isArray(content)) return yield [element, content];
  for (const [index, child] of content.entries()) yield* heldNumbers(child, element.children[index]);
}

export function documentFrom(path: string, markup: Markup, keys?: KeyTable): XmlDocument {
  const text = spellMarkup(markup, { newline: '\n', indent: '', step: '  ' });
  const document = new XmlDocument(path, utf8(`<?xml version="1.0" encoding="utf-8"?>\n${text}\n`), keys);
  for (const [{ key }, numbers] of heldNumbers(markup, document.root)) {
    apply({ keys: document.keys, files: new Map() }, { op: 'setText', element: key, text: utf8(''), numbers });
  }
  return document;
}
