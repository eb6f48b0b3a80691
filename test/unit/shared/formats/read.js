import { formatReaders } from '../../../../shared/formats/index.ts';

export const all = (markup, name) => [
  ...(markup.name === name ? [markup] : []),
  ...(Array.isArray(markup.content) ? markup.content.flatMap((child) => all(child, name)) : []),
];

/** Reads `content` as a format, with each warning as "code@line". */
export async function read(extension, content, siblings = {}) {
  const reader = await formatReaders[extension]();
  const warnings = [];
  const document = await reader({
    bytes: new Uint8Array(Buffer.from(content)),
    name: 'test model',
    sibling: async (name) => (Object.hasOwn(siblings, name) ? Buffer.from(siblings[name]) : undefined),
    warn: (code, _message, line) => warnings.push(line ? `${code}@${line}` : code),
  });
  return { document, warnings, shapes: all(document, 'mesh').flatMap(shapesOf) };
}

/** Spells out each polygon, line or point: "0 0 0/1 0, ..." has a position and a UV. Throws at a stray index. */
function shapesOf(mesh) {
  const itemOf = ({ attributes }, index) => {
    const isVertex = attributes.semantic === 'VERTEX';
    const source = all(mesh, 'source').find((one) => isVertex || `#${one.attributes.id}` === attributes.source);
    const { stride, count } = all(source, 'accessor')[0].attributes;
    if (!(index >= 0 && index < count)) throw new Error(`Index ${index} is outside ${attributes.source}`);
    const values = source.content[0].content.subarray(stride * index, stride * (index + 1));
    return Array.from(values, (value) => Number(value.toFixed(2))).join(' ');
  };
  const primitives = mesh.content.filter((child) => child.attributes.count !== undefined);
  if (primitives.length === 0) {
    const { count } = all(mesh, 'accessor')[0].attributes;
    return Array.from({ length: count }, (_, i) =>
      all(mesh, 'input')
        .map((input) => itemOf(input, i))
        .join('/'),
    );
  }
  return primitives.flatMap((primitive) => {
    const inputs = all(primitive, 'input');
    const stride = 1 + Math.max(...inputs.map(({ attributes }) => attributes.offset));
    const indices = [...all(primitive, 'p')[0].content];
    const corner = () => {
      const own = indices.splice(0, stride);
      return inputs.map((input) => itemOf(input, own[input.attributes.offset])).join('/');
    };
    const fixed = Array(primitive.attributes.count).fill(primitive.name === 'lines' ? 2 : 3);
    const counts = all(primitive, 'vcount')[0]?.content ?? fixed;
    return Array.from(counts, (length) => Array.from({ length }, corner).join(', '));
  });
}

/** The same text as other programs save it. */
export const SAVED_AS = Object.entries({
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  CR: (text) => text.replaceAll('\n', '\r'),
  'tabs and no last line end': (text) => text.replace(/(?<=\d) /g, '\t').trim(),
  'a byte-order mark': (text) => `\ufeff${text}`,
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'bare big-endian UTF-16': (text) => Buffer.from(text, 'utf16le').swap16(),
  'decimal commas': (text) => text.replace(/(?<=\d)\.(?=\d)/g, ','),
});
