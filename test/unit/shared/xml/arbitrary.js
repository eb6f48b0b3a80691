import fc from 'fast-check';

export const SEEDED = { seed: 20261225, numRuns: 300 };

export const name = fc.constantFrom('a', 'node', 'float_array', 'x:item', 'é', 'B-2.c');
export const attributeName = fc.constantFrom('id', 'sid', 'i', 'name', 'xml:base');
export const characters = fc.string({ unit: fc.constantFrom(...'ab 1.<>&"\'/=é€😀'), maxLength: 8 });

const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', '\n  <!-- <b> & -->\n  ', ' <!--x--> ', '<?note any text?>');
const space = fc.constantFrom(' ', '  ', '\n\t');
const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

const attribute = fc
  .tuple(attributeName, space, fc.constantFrom('=', ' = '), fc.constantFrom('"', "'"), characters)
  .map(([key, before, equals, quote, value]) => {
    const spelt = escape(value).replaceAll(quote, quote === '"' ? '&quot;' : '&apos;');
    return { key, text: `${before}${key}${equals}${quote}${spelt}${quote}` };
  });

const text = fc.oneof(
  characters.map(escape),
  characters.map((value) => `<![CDATA[${value}]]>`),
  fc.tuple(characters, characters).map(([a, b]) => `${escape(a)}x<!-- c -->y${escape(b)}`),
);

const { element } = fc.letrec((tie) => ({
  children: fc
    .tuple(fc.array(fc.tuple(gap, tie('element')), { minLength: 1, maxLength: 4 }), gap)
    .map((parts) => parts.flat(2).join('')),
  element: fc
    .tuple(
      name,
      fc.uniqueArray(attribute, { selector: ({ key }) => key, maxLength: 3 }),
      fc.constantFrom('', ' '),
      fc.oneof({ maxDepth: 4 }, fc.constant(undefined), text, tie('children'), tie('children')),
    )
    .map(([tag, attributes, pad, content]) => {
      const start = `<${tag}${attributes.map((each) => each.text).join('')}${pad}`;
      return content === undefined ? `${start}/>` : `${start}>${content}</${tag}${pad}>`;
    }),
}));

/** Well-formed XML, in every spelling that the reader must keep. */
export const xml = fc
  .tuple(fc.constantFrom('', '<?xml version="1.0"?>'), gap, element, gap)
  .map((parts) => parts.join(''));
