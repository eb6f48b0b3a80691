import fc from 'fast-check';
import { XMLParser } from 'fast-xml-parser';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../../shared/errors.ts';
import { XmlDocument } from '../../../../shared/xml/document.ts';
import { lineOf } from '../../../../shared/xml/lines.ts';
import { SEEDED, xml } from './arbitrary.js';

const read = (content) => new XmlDocument('a.dae', Buffer.from(content));
const written = (document) => Buffer.concat(document.pieces());

const oracle = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  parseTagValue: false,
  trimValues: false,
  ignorePiTags: true,
  ignoreDeclaration: true,
});

function theirs(entries) {
  return entries.flatMap(({ ':@': attributes = {}, ...rest }) => {
    const [[name, content]] = Object.entries(rest);
    if (name === '#text') return [];
    const children = theirs(content);
    const text = children.length ? '' : content.map((each) => each['#text']).join('');
    return { name, attributes, children, text: text.trim() };
  });
}

const ours = (element) => ({
  name: element.qualifiedName,
  attributes: Object.fromEntries(element.attributes),
  children: element.children.map(ours),
  text: element.children.length ? '' : element.text,
});

describe('the reader', () => {
  test('sees the tree that fast-xml-parser sees', () => {
    fc.assert(
      fc.property(xml, (text) => void expect([ours(read(text).root)]).toEqual(theirs(oracle.parse(text)))),
      SEEDED,
    );
  });

  test.each([
    ['UTF-8', (text) => Buffer.from(text)],
    ['UTF-8 with a mark', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['UTF-16 without a mark', (text) => Buffer.from(text, 'utf16le')],
  ])('reads %s alike, and writes it back byte for byte', (_, encode) => {
    fc.assert(
      fc.property(xml, (text) => {
        expect(ours(read(encode(text)).root)).toEqual(ours(read(text).root));
        expect(written(read(encode(text))).equals(encode(text))).toBe(true);
      }),
      { ...SEEDED, numRuns: 60 },
    );
  });

  test('refuses every cut-off file, with a line', () => {
    fc.assert(
      fc.property(xml, fc.nat(), (text, cut) => {
        const bytes = Buffer.from(text).subarray(0, cut % read(text).root.end);
        expect(() => read(bytes)).toThrow(/^a\.dae, line \d+: /);
      }),
      SEEDED,
    );
  });

  test('either reads or refuses a damaged file', () => {
    const damage = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...Buffer.from('<>/="\'&!?[- \0x'))), {
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(xml, damage, (text, hits) => {
        const bytes = Buffer.from(text);
        for (const [at, byte] of hits) bytes[at % bytes.length] = byte;
        try {
          const document = read(bytes);
          ours(document.root);
          expect(written(document).equals(bytes)).toBe(true);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { ...SEEDED, numRuns: 3000 },
    );
  });

  test.each([
    ['', /empty/],
    ['solid cube', /line 1: This is not an XML file/],
    ['<a>\n<b>\n</a>', /line 3: This tag should close <b> of line 2/],
    ['<a>\r<b c=d/></a>', /line 2: This tag is malformed/],
    ['<a>\n<!-- no end </a>', /line 2: The comment/],
    ['<a>'.repeat(3000), /nested more than 2000/],
    ['<?xml version="1.0" encoding="klingon"?><a/>', /encoding "klingon"/],
    [Buffer.from([0xff, 0xfe, 0, 0, 0x3c, 0, 0, 0]), /UTF-32/],
  ])('says what is wrong with bad input %#', (content, message) => expect(() => read(content)).toThrow(message));

  test('lets through what exporters write', () => {
    const { root } = read('<a name="<none>"b=\'R&D &nbsp;\'>x & y</a>\0\0');
    expect([root.attribute('name'), root.attribute('b'), root.text]).toEqual(['<none>', 'R&D &nbsp;', 'x & y']);
  });

  test.each([
    ['<?xml version="1.0" encoding="ISO-8859-1"?><a n="caf\xe9"/>', 'café'],
    ['<?xml version="1.0" encoding="utf-8"?><a n="caf\xe9"/>', 'café'],
    ['<?xml version="1.0" encoding="Shift_JIS"?><a n="\x94\xa0"/>', '箱'],
    ['<?xml version="1.0" encoding="utf-16"?><a n="caf\xc3\xa9"/>', 'café'],
    ['<a n="caf&#xE9;&#33;"/>', 'café!'],
  ])('decodes %s', (text, value) => expect(read(Buffer.from(text, 'latin1')).root.attribute('n')).toBe(value));

  test.each(['\n', '\r\n', '\r'])('counts lines that end in %j', (end) => {
    const { root } = read(`<a>${end}<b/>${end.repeat(20_000)}<c/></a>`);
    expect(root.children.map(lineOf)).toEqual([2, 20_002]);
  });
});

describe('entities', () => {
  test('are expanded', () => {
    expect(read('<!DOCTYPE a [<!ENTITY x "1"><!ENTITY y "&x; ]>">]><a>&y;</a>').root.text).toBe('1 ]>');
  });

  test('are never fetched', () => {
    expect(read('<!DOCTYPE a SYSTEM "a.dtd"><a>b</a>').root.text).toBe('b');
    expect(() => read('<!DOCTYPE a [<!ENTITY x SYSTEM "x.txt">]><a>&x;</a>')).toThrow(/does not fetch/);
  });

  test('cannot grow without end', () => {
    const levels = Array.from({ length: 12 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`);
    expect(() => read(`<!DOCTYPE a [<!ENTITY e0 "ha">${levels.join('')}]><a>&e12;</a>`)).toThrow(/more text/);
    expect(() => read('<!DOCTYPE a [<!ENTITY x "&x;">]><a>&x;</a>')).toThrow(/refers to itself/);
  });
});
