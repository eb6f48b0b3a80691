import type { XmlElement } from './element';
import { escapeAttribute } from './text';

/** With its colon, or empty. */
export const prefixOf = ({ qualifiedName, name }: XmlElement): string => qualifiedName.slice(0, -name.length);

const namespaceOf = (root: XmlElement) => root.attribute(`xmlns:${prefixOf(root)}`.slice(0, -1));

function declarationsAt(element: XmlElement | undefined): Map<string, string> {
  const attributes = element
    ?.lineage()
    .flatMap((each) => [...each.attributes].filter(([name]) => /^xmlns:/.test(name)));
  return new Map(attributes?.reverse());
}

const MARKUP =
  /<!--[^]*?-->|<!\[CDATA\[[^]*?\]\]>|<\?[^]*?\?>|(<\/?)([^\s/>:]+:)?|&([\w.:-]+);|(?<=\sxmlns=["'])[^"']*/g;

/**
 * The original's bytes, as they must be spelt under a parent in another document: in its encoding and with its
 * prefix, with entities expanded, and with the namespaces that the original inherited. `name` renames the top element.
 */
export function translated(bytes: Uint8Array, original: XmlElement, parent: XmlElement, name = original.name) {
  const [from, to] = [original.document, parent.document];
  const isAbroad = from !== to;
  const [oldPrefix, newPrefix] = [prefixOf(from.root), prefixOf(to.root)];
  const [oldSpace, newSpace] = [namespaceOf(from.root), namespaceOf(to.root)];
  const declared = declarationsAt(parent);
  const inherited = [...declarationsAt(original.parent)].filter(
    ([attribute, uri]) =>
      declared.get(attribute) !== uri &&
      !original.attribute(attribute) &&
      uses(original, `${attribute.slice(6)}:`, oldPrefix),
  );
  const differs = oldPrefix !== newPrefix || oldSpace !== newSpace || from.entities.size || inherited.length;
  if (name === original.name && !(isAbroad && (differs || !isAscii(bytes)))) return bytes;

  const text = from.encoding.decode(bytes).replace(MARKUP, (found, open?: string, prefix = '', entity?: string) => {
    if (open) return prefix === oldPrefix ? open + newPrefix : found;
    const value = entity && from.entities.get(entity);
    if (value !== undefined) return escapeAttribute(value).replaceAll("'", '&apos;');
    return found === oldSpace ? (newSpace ?? '') : found;
  });
  const declarations = inherited.map(([attribute, uri]) => ` ${attribute}="${escapeAttribute(uri)}"`).join('');
  return to.encoding.encode(
    text
      .replace(/^(<(?:[^\s/>:]+:)?)[^\s/>]+/, (_, open: string) => open + name + declarations)
      .replace(/(<\/(?:[^\s/<>:]+:)?)[^\s/<>]+(?=\s*>$)/, (_, open: string) => open + name),
  );
}

/** Elements with COLLADA's own prefix get the new document's, and need no declaration. */
function uses(top: XmlElement, prefix: string, own: string): boolean {
  const isUsedBy = (element: XmlElement) =>
    prefixOf(element) === prefix || [...element.attributes.keys()].some((name) => name.startsWith(prefix));
  return prefix !== own && top.subtree().some(isUsedBy);
}

function isAscii(bytes: Uint8Array): boolean {
  for (let at = 0; at < bytes.length; at++) if (bytes[at] > 0x7f) return false;
  return true;
}
