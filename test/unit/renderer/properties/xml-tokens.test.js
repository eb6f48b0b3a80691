import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colorXml } from '../../../../renderer/properties/xml-tokens.ts';

const marked = (xml) => colorXml(xml).map((line) => line.map(({ kind, text }) => `${kind}:${text}`));

test('tags, attributes, values, text and comments are told apart, across lines', () => {
  expect(marked('<a b="1 > 0">x<!-- <c>\r\nd --><e/></a>')).toEqual([
    ['tag:<a', 'attribute: b=', 'value:"1 > 0"', 'tag:>', 'text:x', 'comment:<!-- <c>'],
    ['comment:d -->', 'tag:<e', 'tag:/>', 'tag:</a', 'tag:>'],
  ]);
});

test('no character is lost, however broken the text', () => {
  const unit = fc.constantFrom('<', '>', '/', '?', '"', "'", ' ', '\n', 'a', '=', '<!--', '-->', '<![CDATA[', ']]>');
  const joined = (xml) =>
    colorXml(xml)
      .map((line) => line.map(({ text }) => text).join(''))
      .join('\n');
  fc.assert(
    fc.property(fc.string({ unit, size: 'medium' }), (xml) => joined(xml) === xml),
    { seed: 3 },
  );
});
