import { expect, test } from 'vitest';
import { copyProperties } from '../../../../shared/merge/copy-properties';
import { sameAsset, sameElement } from '../../../../shared/merge/equal';
import { concat, toBinary, utf8 } from '../../../../shared/xml/bytes';
import { XmlDocument } from '../../../../shared/xml/document';
import { apply } from '../../../../shared/xml/primitives';

const root = (text) => new XmlDocument('/a.dae', utf8(text)).root;
const inLibrary = (text) => `<COLLADA><library_nodes>${text}</library_nodes></COLLADA>`;
const node = (text) => root(inLibrary(text)).children[0].children[0];

test.each([
  ['<a x="1" y="2"><b>1 2</b></a>', "<a y='2' x='1'>\n <!-- c --> <b> 1.0\n2e0 </b></a>", true],
  ['<asset><modified>2001</modified></asset>', '<asset><modified>2002</modified></asset>', true],
  ['<a count="3">NaN 1.0 up</a>', '<a count="03">NaN 1 up</a>', true],
  ['<a name="1"/>', '<a name="1.0"/>', false],
  ['<a>up</a>', '<a>down</a>', false],
  ['<a>1 2</a>', '<a>1 2 3</a>', false],
  ['<a>1.00000001</a>', '<a>1</a>', false],
  ['<Name_array>01</Name_array>', '<Name_array>1</Name_array>', false],
])('%s and %s: %s', (a, b, same) => {
  expect(sameElement(root(a), root(b))).toBe(same);
});

test('the tolerance is for values, not for indices', () => {
  expect(sameElement(root('<a>1</a>'), root('<a>2</a>'), { tolerance: 1 })).toBe(true);
  expect(sameElement(root('<p>1</p>'), root('<p>2</p>'), { tolerance: 1 })).toBe(false);
});

test('renumbered pointers are compared by what they mean', () => {
  const [a, b, c] = ['#ID1', '#ID7', '#ID1'].map((url) => root(`<a url="${url}"/>`));
  const meaning = (element, attribute) => attribute && (element === c ? 'pine' : 'oak');
  expect([sameElement(a, b, { meaning }), sameElement(a, c, { meaning })]).toEqual([true, false]);
});

test('assets are compared without their records and nested assets', () => {
  const taken = node('<node><asset/><scale>1 1 1</scale><node/><extra><technique profile="Daedal"/></extra></node>');
  expect(sameAsset(taken, node('<node><scale>1 1 1</scale></node>'))).toBe(true);
  expect(sameAsset(taken, node('<node><scale>1 2 1</scale></node>'))).toBe(false);
});

test.each([
  [['@name'], "<node name='b'><asset/><scale>1  1 1</scale><rotate>1</rotate><rotate>2</rotate></node>"],
  [['scale'], "<node name='a'><asset/><scale>2 2 2</scale><rotate>1</rotate><rotate>2</rotate></node>"],
  [['rotate', 'rotate(2)'], "<node name='a'><asset/><scale>1  1 1</scale></node>"],
  [
    ['translate[a/b]'],
    '<node name=\'a\'><asset/><translate sid="a/b">1</translate><scale>1  1 1</scale><rotate>1</rotate><rotate>2</rotate></node>',
  ],
])('copying %j touches nothing else', (properties, expected) => {
  const asset = node("<node name='a'><asset/><scale>1  1 1</scale><rotate>1</rotate><rotate>2</rotate></node>");
  const model = node('<node name="b"><translate sid="a/b">1</translate><scale>2 2 2</scale></node>');
  const { document } = asset;
  for (const primitive of copyProperties(asset, properties, model)) apply({ keys: document.keys }, primitive);
  expect(toBinary(concat(document.pieces()))).toBe(inLibrary(expected));
});
