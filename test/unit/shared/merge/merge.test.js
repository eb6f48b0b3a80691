import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { conflictWords } from '../../../../shared/merge/conflict.ts';
import { ownerOf } from '../../../../shared/ownership/owner.ts';
import { canValidate, schemaErrors } from '../../../corpus/schemas.js';
import { dae, effect, instance, material, node, source, studio, triangle } from '../../support/collada.js';
import { dice, diff, edited, expectSoundMerge, merge } from '../../support/merging.js';
import { expectValid, folderOf, open } from '../../support/workspace.js';

const BASE = studio();

/** Replaces text, which must be there. */
function change(text, ...pairs) {
  return pairs.reduce((changed, [from, to]) => {
    expect(changed).toMatch(from);
    return changed.replace(from, to);
  }, text);
}

const expectAllValid = (files) => canValidate && expect(schemaErrors('1.4', files).flat()).toEqual([]);

/** Merges two lists of replacements, and holds each way of settling the result to what every merge promises. */
function merged(ours, theirs, base = BASE) {
  const sides = [change(base, ...ours), change(base, ...theirs)];
  expectAllValid(expectSoundMerge(...[base, ...sides].map((text) => Buffer.from(text))));
  const result = merge(base, ...sides);
  return {
    ...result,
    conflicts: result.conflicts.map(conflictWords),
    theirs: merge(base, ...sides, () => 'theirs').text,
  };
}

function expectCombined(ours, theirs, base = BASE) {
  const { conflicts, text } = merged(ours, theirs, base);
  expect(conflicts).toEqual([]);
  expect(text).toBe(change(base, ...ours, ...theirs));
}

const SHELF = '<node id="shelf" name="shelf"/>';
const LID = /\s*<node id="lid"[^]*?<\/node>/;
const BOX = /\s*<node id="box"[^]*?<\/node>\s*<\/node>/;
const BLUE = [/\s*<material id="blue".*/, ''];
const onShelf = (content) => [SHELF, `<node id="shelf" name="shelf">${content}</node>`];
const vendor = (profile, content) => `<extra><technique profile="${profile}">${content}</technique></extra>`;

describe('changes that combine', () => {
  test.each([
    ['different assets', ['1 0 0 1', '1 1 0 1'], ['0 0 1 1', '0 1 1 1']],
    ['two steps of one transform', ['2.50', '7'], ['0 1 0 90', '0 1 0 45']],
    ['a name and an attribute beside it', ['name="box"', 'name="crate"'], ['id="box"', 'id="box" layer="props"']],
    ['a binding and a transform', ['target="#red"', 'target="#blue"'], ['2.50', '7']],
    ['a colour and the shading', ['1 0 0 1', '1 1 0 1'], [/lambert/g, 'blinn']],
    [
      'a channel and a new one',
      ['1 0 0 1', '1 1 0 1'],
      ['<lambert>', '<lambert><emission><color>1 1 1 1</color></emission>'],
    ],
    ['a mesh and a comment in it', ['0 0 0 1 0 3', '0 0 0 1 0 4'], ['<vertices', '<!-- welded --><vertices']],
    ['a deletion and a comment in front of it', [LID, ''], ['<rotate', '<!-- hinge --><rotate']],
    ['a value and the order of transforms', ['2.50', '7'], [/(<translate.*)(\s*)(<rotate.*)/, '$3$2$1']],
    ['comments around the root', ['<COLLADA', '<!-- a -->\n<COLLADA'], [/$/, '<!-- b -->']],
  ])('%s', (_, ours, theirs) => expectCombined([ours], [theirs]));

  test('respelling gives way to a real change', () => {
    const { conflicts, text } = merged([['1.0 2.50 3e0', '1 2.5 3']], [['2.50', '7']]);
    expect([conflicts, diff(BASE, text)]).toEqual([[], ['node box: translate changed (1.0 2.50 3e0 → 1.0 7 3e0)']]);
  });

  test('what both add to one node lands where the schema wants it', () => {
    const { conflicts, text } = merged(
      [onShelf(`<scale>2 2 2</scale>${vendor('MAYA', '<a>1</a>')}`)],
      [onShelf(`${instance()}<!-- spare --><node id="cup"/>${vendor('MAX3D', '<b>2</b>')}`)],
    );
    expect(conflicts).toEqual([]);
    expect(text).toMatch(/<scale>.*<instance_geometry.*<!-- spare --><node id="cup"\/>.*MAX3D.*MAYA/);
  });

  test('a comment outlives the element behind it, and one inside a changed value stays', () => {
    const { text } = merged(
      [
        [SHELF, ''],
        ['2.50', '7'],
      ],
      [
        [SHELF, `<!-- note -->${SHELF}`],
        ['2.50', '<!-- y -->2.50'],
      ],
    );
    expect(text).toMatch(/<!-- y -->1.0 7 3e0[^]*<!-- note -->/);
    expect(text).not.toContain('shelf');
  });

  test('vendor data stays last when the other side reorders the nodes', () => {
    const { conflicts, text } = merged(
      [[SHELF, SHELF + vendor('MAYA', '')]],
      [
        [SHELF, ''],
        ['<node id="box"', `${SHELF}$&`],
      ],
    );
    expect([conflicts, text]).toEqual([[], expect.stringMatching(/"shelf"[^]*"lid"[^]*MAYA/)]);
  });

  test('a node that one side moved gets the change of the other', () => {
    const { conflicts, document } = merged([[LID, ''], onShelf(LID.exec(BASE)[0])], [['0 1 0<', '0 9 0<']]);
    const [lid] = document.withId('lid');
    expect([conflicts, lid.parent.id, lid.child('translate').text]).toEqual([[], 'shelf', '0 9 0']);
  });

  test('nodes without ids are known by their names, places and contents', () => {
    const step = (x, name = '') =>
      `<node${name && ` name="${name}"`}><translate>${x} 0 0</translate>${instance()}</node>`;
    const base = dae({ geometries: triangle(), scene: [step(1), step(2), step(3), step(4, 'a'), step(5, 'b')] });
    expectCombined(
      [
        [`\n      ${step(1)}`, ''],
        ['name="a"', 'name="c"'],
      ],
      [
        ['3 0 0', '8 0 0'],
        ['4 0 0', '9 0 0'],
      ],
      base,
    );
  });

  test('two deletions leave no empty library and no empty scene', () => {
    const { conflicts, text } = merged(
      [
        [BOX, ''],
        [/\s*<material id="red".*/, ''],
      ],
      [[SHELF, ''], BLUE],
    );
    expect(conflicts).toEqual([]);
    expect(text).not.toContain('library_materials');
    expect(text).toContain('<node name="Empty"/>');
  });

  test('an id that both gave to different things is renamed in theirs, with its links', () => {
    const add = (name) => [
      '<material id="red"',
      `<material id="ID9" name="${name}"><instance_effect url="#red-fx"/></material>$&`,
    ];
    const { conflicts, renamed, text } = merged([add('Oak')], [add('Pine'), ['target="#red"', 'target="#ID9"']]);
    expect([conflicts, renamed]).toEqual([[], [{ from: 'ID9', to: 'ID9-2' }]]);
    expect(diff(BASE, text)).toContain('node box: material for surface changed (red → Pine)');
  });

  test('changes and new links follow ids that the other side renumbered', () => {
    const withIds = (text, [a, b, c, d]) =>
      text.replace(
        /(id="|#)(red|blue)(-fx)?"/g,
        (_, lead, name, fx) => `${lead}ID${name === 'red' ? (fx ? b : a) : fx ? d : c}"`,
      );
    const ours = change(BASE, ['1 0 0 1', '1 1 0 1'], ['target="#red"', 'target="#blue"']);
    const { conflicts, text } = merge(withIds(BASE, '1234'), withIds(ours, '1234'), withIds(BASE, '3412'));
    expect([conflicts, text]).toEqual([[], withIds(ours, '3412')]);
  });

  test('a side in another encoding', () => {
    const wide = Buffer.from(`\ufeff${change(BASE, ['utf-8', 'utf-16'], ['2.50', '7'])}`, 'utf16le');
    const { bytes } = merge(BASE, change(BASE, ['name="box"', 'name="büchse"']), wide);
    expect(bytes.toString('utf16le')).toBe(wide.toString('utf16le').replace('name="box"', 'name="büchse"'));
  });

  test('nodes nested as deep as a file may have them', () => {
    const base = dae({
      scene: `${'<node>'.repeat(1990)}<translate>0 0 0</translate><scale>1 1 1</scale>${'</node>'.repeat(1990)}`,
    });
    const { text } = merge(base, base.replace('0 0 0', '1 0 0'), base.replace('1 1 1', '2 2 2'));
    expect(text).toBe(base.replace('0 0 0', '1 0 0').replace('1 1 1', '2 2 2'));
  });
});

describe('conflicts', () => {
  const ANIMATED = studio({
    animations: `<animation id="spin">${source('t', '0 1', ['TIME'])}${source('v', '0 90', ['ANGLE'])}<sampler id="s"><input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#v"/></sampler><channel source="#s" target="box/rotateY.ANGLE"/></animation>`,
  });
  const toMatrix = [/<translate.*\s*<rotate.*/, '<matrix>1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>'];
  const under = (parent, child) => `<node id="${parent}">${child}</node>`;
  const PAIR = dae({ scene: [under('a', ''), under('b', ''), under('c', '')] });

  test.each([
    [
      'material red: diffuse: ours set it to 1 1 0 1, theirs set it to 1 0 1 1',
      [['1 0 0 1', '1 1 0 1']],
      [['1 0 0 1', '1 0 1 1']],
    ],
    [
      'material red: diffuse: ours set it to 1 1 0 1, theirs set it to map',
      [['1 0 0 1', '1 1 0 1']],
      [['<color>1 0 0 1</color>', '<texture texture="map" texcoord="uv"/>']],
    ],
    [
      'geometry triangle: mesh: ours changed it, theirs changed it',
      [['0 0 0 1 0 3', '0 0 0 1 0 4']],
      [['<p>0 1 2', '<p>2 1 0']],
    ],
    [
      'animation spin: keys: ours changed it, theirs changed it',
      [['>0 1<', '>0 2<']],
      [['>0 90<', '>0 45<']],
      ANIMATED,
    ],
    ['node box: transform: ours made it matrix, theirs made it translate, rotateY', [toMatrix], [['2.50', '7']]],
    [
      'node shelf: transform: ours made it scale, theirs made it translate',
      [onShelf('<scale>2 2 2</scale>')],
      [onShelf('<translate>1 0 0</translate>')],
    ],
    ['node box: ours deleted it, theirs changed lid in it', [[BOX, '']], [['0 1 0<', '0 9 0<']]],
    ['node shelf: ours changed cup in it, theirs deleted it', [onShelf('<node id="cup"/>')], [[SHELF, '']]],
    ['material blue: ours deleted it, theirs uses it in node box', [BLUE], [['target="#red"', 'target="#blue"']]],
    [
      'material blue: ours uses it in node box, theirs deleted it',
      [['target="#red"', 'target="#blue"']],
      [BLUE, [/\s*<effect id="blue-fx.*/, '']],
    ],
    [
      'node box: ours removed the part of it that is used, theirs uses it in animation spin',
      [toMatrix],
      [[/^[^]*$/, ANIMATED]],
    ],
    [
      'node cup: ours added it, theirs added another with the same id',
      [onShelf(node('cup'))],
      [onShelf(node('cup', instance()))],
    ],
    [
      'node a: parent: ours put it under b, theirs put it under c',
      [
        [under('a', ''), ''],
        [under('b', ''), under('b', under('a', ''))],
      ],
      [
        [under('a', ''), ''],
        [under('c', ''), under('c', under('a', ''))],
      ],
      PAIR,
    ],
    [
      'node a: parent: ours put a under b, theirs put b under a',
      [
        [under('a', ''), ''],
        [under('b', ''), under('b', under('a', ''))],
      ],
      [
        [under('b', ''), ''],
        [under('a', ''), under('a', under('b', ''))],
      ],
      PAIR,
    ],
  ])('%s', (words, ours, theirs, base = BASE) => {
    const result = merged(ours, theirs, base);
    expect(result.conflicts).toEqual([words]);
    expect(diff(change(base, ...ours), result.text)).toEqual([]);
    expect(diff(change(base, ...theirs), result.theirs)).toEqual([]);
  });

  test('instances that together would show each other without end', () => {
    const show = (id, other) => [[under(id, ''), under(id, `<instance_node url="#${other}"/>`)]];
    const { conflicts, text, theirs } = merged(show('a', 'b'), show('b', 'a'), PAIR);
    expect(conflicts).toEqual(['node a: instances: ours nested a, b one way, theirs nested them the other way']);
    expect([text, theirs]).toEqual([change(PAIR, ...show('a', 'b')), change(PAIR, ...show('b', 'a'))]);
  });

  test('a copy does not stand in for its deleted original', () => {
    const { conflicts } = merged(
      [
        [/"box" name="box"/, '"box-2" name="box_copy"'],
        ['id="lid"', 'id="lid-2"'],
      ],
      [['0 1 0<', '0 9 0<']],
    );
    expect(conflicts).toEqual(['node box: ours deleted it, theirs changed lid in it']);
  });

  test('the other changes of both sides are kept', () => {
    const { text } = merged(
      [
        ['2.50', '7'],
        ['1 0 0 1', '1 1 0 1'],
      ],
      [
        ['2.50', '8'],
        ['0 1 0 90', '0 1 0 45'],
      ],
    );
    expect(text).toBe(change(BASE, ['2.50', '7'], ['1 0 0 1', '1 1 0 1'], ['0 1 0 90', '0 1 0 45']));
  });

  test('changes that would break the schema together', () => {
    const base = dae({ effects: effect('red'), materials: material('red') });
    const shiny = [['</diffuse>', '</diffuse><shininess><float>5</float></shininess>']];
    const { conflicts } = merged([[/phong/g, 'lambert']], shiny, base.replace(/lambert/g, 'phong'));
    expect(conflicts).toEqual([expect.stringMatching(/^material red: .* excludes ours/)]);
  });
});

describe('ownership', () => {
  async function after(editsOf, base = BASE) {
    const file = await open(base);
    await file.edit(...editsOf(file.byId));
    return file.text();
  }
  const move = (byId) => [{ kind: 'setNumbers', element: byId('box').child('translate').key, values: [4, 5, 6] }];
  const turn = (byId) => [{ kind: 'setNumbers', element: byId('box').child('rotate').key, values: [0, 1, 0, 5] }];

  test('both sides taking one asset share its record and its history', async () => {
    const theirs = (await after(turn)).replace(/<author>.*?</, '<author>lighting<').replace(/20[2-9][1-9]-/g, '2099-');
    const { conflicts, document, text } = merge(BASE, await after(move), theirs);
    const [box] = document.withId('box');
    expect([conflicts, ownerOf(box), box.all('asset').length, box.all('extra').length]).toEqual([[], 'Daedal', 1, 1]);
    expect(box.child('asset').all('contributor')).toHaveLength(2);
    expect(box.child('asset', 'modified').text).toMatch(/^2099/);
    expect(text.match(/<(origin|former)/g)).toEqual(['<origin', '<former', '<former']);
    expectValid(text);
  });

  test('handing one asset to two tools is a conflict', async () => {
    const theirs = (await after(turn)).replace(/<authoring_tool>Daedal.*?</, '<authoring_tool>Blender<');
    const { conflicts } = merge(BASE, await after(move), theirs);
    expect(conflicts.map(conflictWords)).toEqual([
      'node box: owner: ours gave it to Daedal, theirs gave it to Blender',
    ]);
  });

  test('an asset that a conflict keeps is not on record as deleted', async () => {
    const theirs = await after((byId) => [{ kind: 'remove', element: byId('box').key }]);
    expect(theirs).toContain('<deleted');
    expect(merge(BASE, await after(move), theirs).text).not.toContain('<deleted');
  });

  test('a taken asset follows a unit that is set later', async () => {
    const setUnit = (byId) => [
      { kind: 'setMetadata', element: byId('box').document.root.key, field: 'unit', value: 'foot' },
    ];
    const taken = await after(move);
    expect(diff(taken, await after(setUnit, taken))).toEqual(['file: unit changed (1 m → 0.3048 m)']);
  });

  test('a taken asset follows the unit that the other side gave the file', async () => {
    const base = studio({ meter: 1, up: 'Y_UP' });
    const { text } = merge(
      base,
      await after(move, base),
      change(base, ['meter="1"', 'meter="0.01"'], ['Y_UP', 'Z_UP']),
    );
    expect(text).not.toMatch(/meter="1"|Y_UP/);
  });
});

test.each([
  ['with ids', BASE],
  ['without', BASE.replace(/<node id="\w+"/g, '<node')],
])('random edits of nodes %s: one side alone is kept byte for byte, and disjoint edits commute', async (_, text) => {
  const path = folderOf({ 'model.dae': text })('model.dae');
  const results = [];
  const merges = fc.asyncProperty(dice, dice, async (ours, theirs) => {
    results.push(...expectSoundMerge(Buffer.from(text), await edited(path, ours), await edited(path, theirs)));
  });
  await fc.assert(merges, { seed: 4, numRuns: Number(process.env.DAEDAL_MERGE_ROUNDS ?? 150) });
  expectAllValid(results);
});
