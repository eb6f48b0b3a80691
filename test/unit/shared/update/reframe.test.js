import { describe, expect, test } from 'vitest';
import { animation, originsOf, turnZ } from '../../support/animation.js';
import { dae, geometry, instance, node, studio } from '../../support/collada.js';
import { skin } from '../../support/deformers.js';
import { summary, updateFrom } from '../../support/exports.js';
import { expectBounds, expectValid, info, open } from '../../support/workspace.js';

const scene = ({ points, box, lid, turn = '', ...frame }) =>
  studio({
    ...frame,
    geometries: geometry('triangle', points, '<triangles count="1" material="surface">VERTEX<p>0 1 2</p></triangles>'),
    scene: node(
      'box',
      `${turn}<translate sid="t">${box}</translate>`,
      instance('#triangle', '#red'),
      node('lid', `<translate sid="t">${lid}</translate>`, instance('#triangle', '#red')),
    ),
  });

const OLD = { points: '0 0 0 1 0 3 0 2 0', box: '1 2 3', lid: '0 1 0' };
const EXPORTS = {
  'every number': scene({
    meter: 0.01,
    up: 'Z_UP',
    points: '0 0 0 100 -300 0 0 0 200',
    box: '100 -300 200',
    lid: '0 0 100',
  }),
  'the topmost nodes': scene({ ...OLD, up: 'Z_UP', turn: '<rotate>1 0 0 90</rotate>' }),
};

async function tweaked() {
  const file = await open(scene(OLD));
  await file.edit({
    kind: 'bind',
    instance: file.byId('box').child('instance_geometry').key,
    symbol: 'surface',
    material: file.byId('blue').key,
  });
  await file.edit({ kind: 'setNumbers', element: file.byId('lid').child('translate').key, values: [0, 5, 1] });
  await file.edit({ kind: 'duplicate', node: file.byId('lid').key });
  return file;
}

test.each(Object.entries(EXPORTS))('an export that converts %s to a new frame moves nothing', async (_, exported) => {
  const file = await tweaked();
  const { min, max } = (await info(file.text())).bounds;
  const preview = await updateFrom(file, exported);
  expect([preview.ignored, preview.notes]).toEqual([[], [expect.stringContaining('Z_UP')]]);
  expectBounds(await info(file.text()), min, max);
  expect(file.text()).not.toContain('Y_UP');
  expectValid(file.text());
  expect(summary(await updateFrom(file, exported))).toEqual({});
});

test('a mesh that Daedal owns is converted with the rest', async () => {
  const file = await tweaked();
  await file.edit({ kind: 'transfer', elements: [file.byId('triangle').key], to: 'Daedal' });
  const { min, max } = (await info(file.text())).bounds;
  await updateFrom(file, EXPORTS['every number']);
  expectBounds(await info(file.text()), min, max);
});

test('a unit that was only corrected scales the tweaks too', async () => {
  const file = await tweaked();
  const { min, max } = (await info(file.text())).bounds;
  await updateFrom(file, scene({ ...OLD, meter: 0.1 }));
  expectBounds(await info(file.text()), ...[min, max].map((corner) => corner.map((value) => value / 10)));
});

test('an asset that was handed over comes back in the frame of the file', async () => {
  const file = await open(scene(OLD));
  await file.edit({ kind: 'transfer', elements: [file.byId('triangle').key], to: 'Blender' });
  const sculpt = scene({
    ...OLD,
    tool: 'Blender',
    meter: 0.01,
    up: 'Z_UP',
    points: '0 0 0 800 -300 0 0 0 200',
    box: '0 0 0',
    lid: '0 0 0',
  });
  await updateFrom(file, sculpt);
  expectBounds(await info(file.text()), [1, 2, 3], [9, 5, 6]);
  expect(summary(await updateFrom(file, sculpt)).updated).toBeUndefined();
});

test('a skin that was handed over comes back in the frame of the file', async () => {
  const rig = (boundAt, points, parts) =>
    dae({
      geometries: geometry('shape', points, '<triangles count="1">VERTEX<p>0 1 2</p></triangles>'),
      controllers: skin('skin', 'shape', ['bone'], Array(3).fill([[0, 1]]), [boundAt]),
      scene: ['<node id="bone" sid="bone" type="JOINT"/>', node('body', '<instance_controller url="#skin"/>')],
      ...parts,
    });
  const file = await open(rig([1, 2, 3], '0 0 0 1 0 3 0 2 0', { tool: 'Maya' }));
  await file.edit({ kind: 'transfer', elements: [file.byId('skin').key], to: 'Blender' });
  await updateFrom(
    file,
    rig([100, -500, 200], '0 0 0 100 -300 0 0 0 200', { tool: 'Blender', meter: 0.01, up: 'Z_UP' }),
  );
  expect(file.byId('skin-binds-array').text).toBe('1 0 0 -1 0 1 0 -2 0 0 1 -5 0 0 0 1');
});

describe('an animation that Daedal owns', () => {
  const TIMES = [0, 0.3, 1];
  const TURNS = ['Z', 'Y', 'X']
    .map(
      (axis) => `<rotate sid="rotate${axis}">${[...'XYZ'].map((each) => Number(each === axis)).join(' ')} 0</rotate>`,
    )
    .join('');
  const rig = ({ points, box, lid, turn = '', ...parts }) =>
    dae({
      tool: 'Maya',
      geometries: geometry('triangle', points, '<triangles count="1">VERTEX<p>0 1 2</p></triangles>'),
      scene: node(
        'box',
        `${turn}<translate sid="t">${box}</translate>${TURNS}`,
        instance(),
        node(
          'lid',
          `<matrix sid="m">${turnZ(0, lid).join(' ')}</matrix>`,
          node('knob', `<translate>${lid.join(' ')}</translate>`),
        ),
      ),
      ...parts,
    });
  const old = { ...OLD, lid: [1, 1, 2] };
  const data = rig({
    meter: 0.01,
    up: 'Z_UP',
    points: '0 0 0 100 -300 0 0 0 200',
    box: '100 -300 200',
    lid: [100, -200, 100],
  });
  const roots = rig({ ...old, up: 'Z_UP', turn: '<rotate>1 0 0 90</rotate>' });
  const CURVES = {
    rise: ['box/t.Z', [3, 7]],
    spin: ['box/rotateY.ANGLE', [0, 80]],
    swing: ['lid/m', [...turnZ(0, [1, 1, 2]), ...turnZ(70, [0, 3, 4])]],
  };

  async function animated(curves, ...owned) {
    const animations = Object.entries(curves).map(([id, [target, values]]) =>
      animation(id, target, { times: [0, 1], values }),
    );
    const file = await open(rig({ ...old, animations }));
    const elements = [...Object.keys(curves), ...owned].map((id) => file.byId(id).key);
    await file.edit({ kind: 'transfer', elements, to: 'Daedal' });
    return file;
  }

  test.each([
    ['every number', data, []],
    ['every number', data, ['box', 'lid']],
    ['the topmost nodes', roots, []],
    ['the topmost nodes', roots, ['box', 'lid']],
  ])('plays as before when the export converts %s (case %#)', async (_, exported, owned) => {
    const file = await animated(CURVES, ...owned);
    const before = originsOf(file, 'knob', TIMES);
    const { notes } = await updateFrom(file, exported);
    expect(notes).toEqual([expect.stringMatching(/converted to match\.$/)]);
    expect(originsOf(file, 'knob', TIMES).flat()).toEqual(before.flat().map((value) => expect.closeTo(value, 5)));
    expectValid(file.text());
    const { updated, ignored } = await updateFrom(file, exported);
    expect([updated, ignored.filter(({ kind }) => kind === 'node')]).toEqual([[], []]);
  });

  test('is named when the export has its turns in another order', async () => {
    const file = await animated({ ...CURVES, nod: ['box/rotateZ.ANGLE', [0, 30]] });
    const [note] = (await updateFrom(file, data)).notes;
    expect(note).toMatch(/Check .*"spin".*"nod"/);
    expect(note).not.toContain('swing');
  });
});
