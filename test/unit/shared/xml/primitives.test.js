import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  copyTo,
  holdNumbers,
  insertAt,
  moveTo,
  remove,
  setAttribute,
  setNumbers,
  setText,
} from '../../../../shared/xml/compose.ts';
import { XmlDocument } from '../../../../shared/xml/document.ts';
import { lineOf } from '../../../../shared/xml/lines.ts';
import { tag, textTag } from '../../../../shared/xml/markup.ts';
import { apply, inBulk } from '../../../../shared/xml/primitives.ts';
import { attributeName, characters, SEEDED, xml } from './arbitrary.js';

function editor(content, encoding = 'utf8') {
  const document = new XmlDocument('a.dae', Buffer.from(content, encoding));
  const subject = { keys: document.keys, files: new Map() };
  const inverses = [];
  return {
    document,
    subject,
    root: document.root,
    text: () => Buffer.concat(document.pieces()).toString(encoding),
    run(steps) {
      for (const primitive of steps) inverses.push(apply(subject, primitive));
      return this.text();
    },
    /** Takes everything back. Called again, it does it all again. */
    flip: () =>
      inverses.push(
        ...inverses
          .splice(0)
          .reverse()
          .map((primitive) => apply(subject, primitive)),
      ),
  };
}

const ACTIONS = [
  (element, { attribute, text }) => setAttribute(element, attribute, text),
  (element, { attribute }) => setAttribute(element, attribute, undefined),
  (element, { text }) => (element.children.length ? [] : setText(element, text)),
  (element) => (element.children.length ? [] : holdNumbers(element, Float32Array.of(0.1, 2))),
  (element) => (element.parent ? remove(element) : []),
  (element, { text, place }) => insertAt(element, place(element), tag('new', { id: text }, [textTag('inner', text)])),
  (element, { other, place }) => copyTo(other, place(other), element),
  (element, { other, place }) =>
    other.lineage().includes(element) || other === element.parent ? [] : moveTo(other, place(other), element),
  (_, { text }) => [{ op: 'putFile', path: 'b.png', bytes: text ? Buffer.from(text) : null }],
];

const shape = (element) => [
  element.qualifiedName,
  [...element.attributes],
  element.text,
  lineOf(element),
  element.children.map(shape),
];
const keys = ({ root }) => root.subtree().map(({ key }) => key);

test('random primitives write what the tree says, and their inverses are exact', () => {
  const action = fc.record({
    kind: fc.nat(ACTIONS.length - 1),
    at: fc.nat(),
    to: fc.nat(),
    attribute: attributeName,
    text: characters,
  });
  fc.assert(
    fc.property(xml, fc.array(action, { minLength: 1, maxLength: 10 }), (original, actions) => {
      const edited = editor(original);
      const keysBefore = keys(edited);
      for (const { kind, at, to, ...rest } of actions) {
        const all = edited.root.subtree();
        const place = (parent) => to % (parent.children.length + 1);
        edited.run(ACTIONS[kind](all[at % all.length], { ...rest, other: all[to % all.length], place }));
      }
      const [after, keysAfter] = [edited.text(), keys(edited)];
      expect(shape(editor(after).root)).toEqual(shape(edited.root));
      for (const element of edited.root.subtree()) {
        if (element.id !== undefined) expect(edited.document.withId(element.id)).toContain(element);
      }
      edited.flip();
      expect([edited.text(), keys(edited), edited.subject.files.size]).toEqual([original, keysBefore, 0]);
      edited.flip();
      expect([edited.text(), keys(edited)]).toEqual([after, keysAfter]);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
});

describe('an edit changes no more than it must', () => {
  test('an attribute keeps its quotes and its place', () => {
    const { root, ...edited } = editor("<a  x = 'old'\ty='2' />");
    expect(edited.run(setAttribute(root, 'x', `it's <"new">`))).toBe(`<a  x = 'it&apos;s &lt;"new"&gt;'\ty='2' />`);
    expect(edited.run(setAttribute(root, 'x', undefined))).toBe("<a\ty='2' />");
    expect(edited.run(setAttribute(root, 'z', '3'))).toBe("<a\ty='2' z='3' />");
  });

  test.each([
    ['\n  1.00 <!-- 7 --> 2.50\t3e0\n', '\n  1.00 <!-- 7 --> 9.5\t3e0\n'],
    ['<![CDATA[1.0 2 3.0]]>', '<![CDATA[1.0 9.5 3.0]]>'],
    ['1.0&#32;2&#xA;3.0', '1.0&#32;9.5&#xA;3.0'],
    ['1,0 2,5 3,0', '1,0 9,5 3,0'],
    [' 1, 2, 3 ', ' 1 9.5 3 '],
    ['1 2', '1 9.5 3'],
  ])('numbers in %j keep their spelling', (before, after) => {
    const edited = editor(`<a>${before}</a>`);
    expect(edited.run(setNumbers(edited.root, [1, 9.5, 3]))).toBe(`<a>${after}</a>`);
  });

  test('a new element copies indentation, line ends and prefix', () => {
    const edited = editor('<c:a>\r\n\t<c:b /> <!-- of b -->\r\n</c:a>');
    edited.run(insertAt(edited.root.children[0], 0, tag('x')));
    expect(edited.run(insertAt(edited.root, 1, tag('y', {}, [textTag('z', '1')])))).toBe(
      '<c:a>\r\n\t<c:b>\r\n\t\t<c:x/>\r\n\t</c:b> <!-- of b -->\r\n\t<c:y>\r\n\t\t<c:z>1</c:z>\r\n\t</c:y>\r\n</c:a>',
    );
  });

  test('a removed element takes its line and leaves comments', () => {
    const edited = editor('<a>\n  <!-- keep -->\n  <b/>\n  <c/>\n</a>');
    expect(edited.run(remove(edited.root.children[0]))).toBe('<a>\n  <!-- keep -->\n  <c/>\n</a>');
  });

  test('a moved element is indented for its new depth', () => {
    const edited = editor('<a>\n  <b>\n    <c/>\n  </b>\n  <d/>\n</a>');
    const [b, d] = edited.root.children;
    expect(edited.run(moveTo(d, 0, b))).toBe('<a>\n  <d>\n    <b>\n      <c/>\n    </b>\n  </d>\n</a>');
  });

  test('the encoding stays', () => {
    const latin = editor('<?xml version="1.0" encoding="ISO-8859-1"?><a/>', 'latin1');
    expect(latin.run(setText(latin.root, 'é箱'))).toMatch(/<a>é&#31665;<\/a>$/);
    const wide = editor('\ufeff<a/>', 'utf16le');
    expect(wide.run(setText(wide.root, 'é箱'))).toBe('\ufeff<a>é箱</a>');
  });

  test('what XML cannot hold is refused', () => {
    const edited = editor('<a/>');
    expect(() => edited.run(setAttribute(edited.root, 'name', 'a\0b'))).toThrow(/control character/);
  });
});

test('changes in bulk leave alone the lists of children from before and after', () => {
  const file = editor('<a><b/><c/></a>');
  const { root } = file;
  const names = (children) => children.map(({ name }) => name).join('');
  const before = root.children;
  function* replaceAll() {
    for (const child of before) {
      yield* insertAt(root, root.children.length, tag(child.name.toUpperCase()));
      yield* remove(child);
    }
  }
  expect(file.run(inBulk(replaceAll()))).toBe('<a><B/><C/></a>');
  const after = root.children;
  file.flip();
  expect([before, after, root.children].map(names)).toEqual(['bc', 'BC', 'bc']);
});
