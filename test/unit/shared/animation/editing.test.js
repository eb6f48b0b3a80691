import { describe, expect, test } from 'vitest';
import { prepareEmbedding } from '../../../../electron/references/embed.ts';
import { prepareExport } from '../../../../electron/convert/export.ts';
import { writeFiles } from '../../../../electron/files/write.ts';
import { prepareBorrowing } from '../../../../electron/workspace/animating.ts';
import { BEZIER, BSPLINE, CARDINAL, handleOf, HERMITE, LINEAR, STEP } from '../../../../shared/animation/handles.ts';
import * as keys from '../../../../shared/animation/keys.ts';
import { Sampler } from '../../../../shared/animation/sampler.ts';
import { translation } from '../../../../shared/scene/matrix.ts';
import { animation, clip, clips, originsOf, stage, turnZ } from '../../support/animation.js';
import { dae, effect, material, node, source, triangle } from '../../support/collada.js';
import { expectValid, open, openAt } from '../../support/workspace.js';

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const TIMES = [0, 0.3, 0.7, 1, 1.4, 2];
const course = (curve, times = TIMES) => times.flatMap((time) => new Sampler(curve).at(time));

const FORMS = {
  linear: { modes: 'LINEAR' },
  '2D Bézier': { modes: 'BEZIER', inTangents: '-0.3 0 0.8 5 1.5 2', outTangents: '0.4 1 1.2 3 2.3 2' },
  '1D Bézier': { modes: 'BEZIER', inTangents: '0 1 -2', outTangents: '3 1 0' },
  Hermite: { modes: 'HERMITE', inTangents: '1 0 0.5 3 1 -6', outTangents: '1.5 9 1 3 1 0' },
};

async function curved(form = FORMS['2D Bézier'], parts = {}) {
  const opened = await open(
    stage(animation('a', 'box/translate.X', { times: '0.0 1.0 2.0', values: '0.00 4.00 2.00', ...form }), parts),
  );
  const channel = () => opened.item('animation', 'a').channels[0];
  const change = (curve) =>
    opened.edit({ kind: 'setCurve', label: 'Change', curves: [{ channel: channel().key, curve }] });
  return { ...opened, curve: () => channel().curve, change };
}

describe.each(Object.entries(FORMS))('a %s curve', (_, form) => {
  test('keeps its course and its form when it gets a key', async () => {
    const { curve, change, text } = await curved(form);
    const before = curve();
    await change(keys.withKey(before, 0.5));
    expect([...curve().times]).toEqual([0, 0.5, 1, 2]);
    expect(course(curve())).toEqual(near(course(before)));
    expect(curve().tangents?.stride).toBe(before.tangents?.stride);
    expectValid(text());
  });

  test('moves and scales as a whole, tangents and all', async () => {
    const before = (await curved(form)).curve();
    const all = new Map([0, 1, 2].map((key) => [key, [0]]));
    const { curve } = keys.withMovedKeys(before, all, {
      time: { scale: 2, offset: 1 },
      value: { scale: 3, offset: -1 },
    });
    expect(
      course(
        curve,
        TIMES.map((time) => 2 * time + 1),
      ),
    ).toEqual(near(course(before).map((value) => 3 * value - 1)));
  });

  test.each([BEZIER, HERMITE])('can become %i, and then follows a handle', async (mode) => {
    const { curve, change, text } = await curved(form);
    const before = curve();
    await change(keys.withMode(before, [0, 1, 2], mode));
    if (before.tangents) expect(course(curve())).toEqual(near(course(before)));
    await change(keys.withHandle(curve(), 1, 0, 'out', { time: 1.25, value: 5 }));
    const slopes = ['in', 'out']
      .map((side) => handleOf(curve(), 1, 0, side))
      .map(({ time, value }) => (value - 4) / (time - 1));
    expect(slopes).toEqual(near([4, 4]));
    expectValid(text());
  });
});

test('moving a value rewrites that number alone, and undo brings back every byte', async () => {
  const { curve, change, text, workspace } = await curved(FORMS.linear);
  const before = text();
  await change(keys.withKey(curve(), 1, [7.5]));
  expect(text()).toBe(before.replace('0.00 4.00 2.00', '0.00 7.5 2.00'));
  await change(keys.withoutKeys(curve(), new Set([0])));
  await workspace.undo();
  await workspace.undo();
  expect(text()).toBe(before);
});

test('a key that passes another changes places with it, and one that lands on it replaces it', async () => {
  const before = (await curved(FORMS.linear)).curve();
  const by = (offset) => keys.withMovedKeys(before, new Map([[0, [0]]]), { time: { scale: 1, offset } });
  expect([[...by(1.5).curve.values], by(1.5).order]).toEqual([
    [4, 0, 2],
    [1, 0, 2],
  ]);
  expect([...by(1).curve.values]).toEqual([0, 2]);
});

test.each([STEP, LINEAR, CARDINAL, BSPLINE])('interpolation %i is written for the chosen keys', async (mode) => {
  const { curve, change } = await curved();
  await change(keys.withMode(curve(), [1], mode));
  expect([...curve().modes]).toEqual([BEZIER, mode, BEZIER]);
});

test.each(['1.4.1', '1.5.0'])('behaviours are written as %s has them', async (version) => {
  const { curve, change, text } = await curved(FORMS.linear, { version });
  await change({ ...curve(), before: 'GRADIENT', after: 'CYCLE' });
  await change({ ...curve(), after: 'OSCILLATE' });
  expect(curve()).toMatchObject({ before: 'GRADIENT', after: 'OSCILLATE' });
  expectValid(text());
});

test('a curve that shares its times leaves the other curve alone', async () => {
  const line = { times: '0 1', values: '0 1' };
  const both = [
    animation('a', 'box/translate.X', line),
    animation('b', 'box/translate.Y', line).replace('"INPUT" source="#b', '"INPUT" source="#a'),
  ];
  const { item, edit, text } = await open(stage(both));
  const [{ key, curve }] = item('animation', 'a').channels;
  await edit({
    kind: 'setCurve',
    label: '',
    curves: [{ channel: key, curve: { ...keys.withKey(curve, 2), after: 'CYCLE' } }],
  });
  expect(
    ['a', 'b'].map((id) => item('animation', id).channels[0].curve).map(({ times, after }) => [...times, after]),
  ).toEqual([
    [0, 1, 2, 'CYCLE'],
    [0, 1, 'CONSTANT'],
  ]);
  expectValid(text());
});

test('deleting the last key deletes the animation, and the clip that then has none', async () => {
  const { curve, change, text } = await curved(FORMS.linear, { more: clips(clip('c', '', '#a')) });
  await change(keys.withoutKeys(curve(), new Set([0, 1, 2])));
  expect(text()).not.toMatch(/animation/);
});

describe.each(['1.4.1', '1.5.0'])('keying in %s', (version) => {
  const fresh = () =>
    open(
      dae({
        version,
        effects: effect('red'),
        materials: material('red'),
        scene: node('box', '<translate>1 0 0</translate>'),
      }),
    );

  test('auto-key starts at the old value, and later changes follow the curve', async () => {
    const opened = await fresh();
    const box = opened.byId('box').key;
    await opened.edit({ kind: 'keyPlace', node: box, stack: translation(5, 0, 0), time: 2, keys: 'changed' });
    await opened.edit({ kind: 'keyPlace', node: box, stack: translation(5, 3, 0), time: 4, keys: 'animated' });
    expect(originsOf(opened, 'box', [0, 1, 2, 4])).toEqual([[1, 0, 0], near([3, 0, 0]), [5, 0, 0], [5, 3, 0]]);
    expectValid(opened.text());
  });

  test('a colour and a visibility get the sids that they need', async () => {
    const opened = await fresh();
    const { element } = opened.item('material', 'red').channels.diffuse;
    await opened.edit({ kind: 'keyNumbers', element, time: 0, keys: 'all' });
    await opened.edit({ kind: 'keyNumbers', element, values: [0, 1, 0, 1], time: 1, keys: 'animated' });
    await opened.edit({ kind: 'keyNumbers', element: opened.byId('box').key, values: [0], time: 1, keys: 'all' });
    const channels = opened.scene.all('animation').flatMap((each) => each.channels);
    expect(channels.map(({ address, target, curve }) => [address, target.kind, ...curve.values])).toEqual([
      ['red-fx/common/diffuse', 'numbers', 1, 0, 0, 1, 0, 1, 0, 1],
      ['box/visibility', 'visibility', 1, 0],
    ]);
    expectValid(opened.text());
  });
});

test('one weight of a morph is keyed by its index, and the others stay still', async () => {
  const targets = source('targets', 'a b', ['MORPH_TARGET'], 'IDREF') + source('weights', '0.25 0', ['MORPH_WEIGHT']);
  const inputs = '<input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#weights"/>';
  const controllers = `<controller id="face"><morph source="#triangle">${targets}<targets>${inputs}</targets></morph></controller>`;
  const opened = await open(
    dae({
      geometries: [triangle(), triangle('a'), triangle('b')],
      controllers,
      scene: node('head', '<instance_controller url="#face"/>'),
    }),
  );
  const element = opened.byId('weights-array').key;
  await opened.edit({ kind: 'keyNumbers', element, only: 1, time: 0, keys: 'all' });
  await opened.edit({ kind: 'keyNumbers', element, values: [0.25, 1], time: 2, keys: 'animated' });
  const channels = opened.scene.all('animation').flatMap((each) => each.channels);
  expect(channels.map(({ address, curve, target }) => [address, ...target.names.values, ...curve.values])).toEqual([
    ['weights(1)', 'b', 0, 1],
  ]);
  expectValid(opened.text());
});

test('without auto-key, a number that has no curve is written into the file', async () => {
  const opened = await curved(FORMS.linear);
  const element = opened.item('node', 'box').transforms[0].key;
  await opened.edit({ kind: 'keyNumbers', element, values: [9, 7, 0], time: 1, keys: 'animated' });
  expect(originsOf(opened, 'box', [0, 1])).toEqual([
    [0, 7, 0],
    [9, 7, 0],
  ]);
  expect(opened.scene.all('animation')).toHaveLength(1);
});

test('clips are created, trimmed, renamed, split and deleted', async () => {
  const { edit, scene, text } = await curved();
  const listed = () =>
    scene.all('clip').map(({ name, start, end, animations }) => [name, start, end, animations.length]);
  await edit({ kind: 'addClip', name: 'Slow walk', start: 0, end: 2 });
  const [{ key }] = scene.all('clip');
  await edit({ kind: 'changeClip', clip: key, start: 0.5 }, { kind: 'rename', element: key, value: 'walk' });
  await edit({ kind: 'splitClip', clip: key, time: 1 });
  expect(listed()).toEqual([
    ['walk', 0.5, 1, 1],
    ['walk-2', 1, 2, 1],
  ]);
  expectValid(text());
  await expect(edit({ kind: 'changeClip', clip: key, end: 0.2 })).rejects.toThrow('must end after it starts');
  await edit({ kind: 'removeClip', clip: key });
  expect(listed()).toEqual([['walk-2', 1, 2, 1]]);
});

describe('another file’s animation', () => {
  const lift = (id) =>
    animation(`${id}-lift`, `${id}/m`, { times: '1 3', values: [...turnZ(0), ...turnZ(0, [0, 200, 0])] });
  const joint = (labels) => `<node ${labels}><matrix sid="m">${turnZ(0).join(' ')}</matrix></node>`;
  const walk = dae({
    meter: 0.01,
    animations: [lift('j1'), lift('j2'), lift('tail')],
    scene: [joint('id="j1" name="lid"'), joint('id="j2" name="box"'), joint('id="tail"')],
  });

  test.each(['by reference', 'embedded', 'embedded later'])('plays %s', async (how) => {
    const opened = await open(stage(undefined), { 'walk.dae': walk });
    const path = opened.path.replace('model.dae', 'walk.dae');
    const { notes } = await opened.edit(await prepareBorrowing(opened.workspace, path, how === 'embedded'));
    expect(notes).toEqual(['1 of 3 channels match nothing here: tail/m.']);
    if (how === 'embedded later') await opened.edit((await prepareEmbedding(opened.workspace.opened)).edit);
    expect(originsOf(opened, 'lid', [2])).toEqual([near([0, 2, 0])]);
    expect(opened.text().includes('walk.dae')).toBe(how === 'by reference');
    expect(opened.codes()).not.toContain('animation/target');
    expectValid(opened.text());
  });
});

test('exporting a selection keeps what moves it, and nothing else', async () => {
  const line = { times: '0 1', values: '0 1' };
  const opened = await open(
    stage([animation('a', 'box/translate.X', line), animation('b', 'red-fx/common/diffuse.R', line)], {
      effects: effect('red'),
      materials: material('red'),
    }),
  );
  const [before, path] = [opened.text(), opened.path.replace('model', 'part')];
  await writeFiles((await prepareExport(opened.workspace, path, { nodes: [opened.byId('lid').key] })).writes);
  const part = await openAt(path);
  expect(originsOf(part, 'lid', [1])).toEqual([[1, 0, 0]]);
  expect(part.item('node', 'box').instances).toEqual([]);
  expect(part.text()).not.toMatch(/red/);
  expectValid(part.text());
  expect(opened.text()).toBe(before);
});
