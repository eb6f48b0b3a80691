import { describe, expect, test } from 'vitest';
import { dae, geometry, node, source, triangle } from '../../support/collada.js';
import { expectBounds, info } from '../../support/workspace.js';

const moved = (x) => `1 0 0 ${x} 0 1 0 0 0 0 1 0 0 0 0 1`;

/** Every vertex has the same `influences`: pairs of a joint's index and a weight. */
function skin({
  base = 'triangle',
  joints = 'a b',
  type = 'name',
  influences = [[0, 1]],
  bindShape = moved(0),
  inverseBind = moved(0),
} = {}) {
  const pairs = influences.map(([joint], at) => `${joint} ${at}`).join(' ');
  return (
    `<controller id="skin"><skin source="#${base}"><bind_shape_matrix>${bindShape}</bind_shape_matrix>` +
    source('joints', joints, ['JOINT'], type) +
    source(
      'poses',
      joints
        .split(' ')
        .map(() => inverseBind)
        .join(' '),
      ['TRANSFORM'],
      'float4x4',
    ) +
    source('weights', influences.map(([, weight]) => weight).join(' '), ['WEIGHT']) +
    '<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#poses"/></joints>' +
    '<vertex_weights count="3"><input semantic="JOINT" source="#joints" offset="0"/><input semantic="WEIGHT" source="#weights" offset="1"/>' +
    `<vcount>${`${influences.length} `.repeat(3)}</vcount><v>${`${pairs} `.repeat(3)}</v></vertex_weights></skin></controller>`
  );
}

const morph = (method, base = 'triangle') =>
  `<controller id="morph"><morph source="#${base}" method="${method}">${source('targets', 'tall', ['MORPH_TARGET'], 'IDREF')}${source('amounts', '0.5', ['MORPH_WEIGHT'])}` +
  '<targets><input semantic="MORPH_TARGET" source="#targets"/><input semantic="MORPH_WEIGHT" source="#amounts"/></targets></morph></controller>';

const joint = (id, sid, x) => `<node id="${id}" sid="${sid}" type="JOINT"><translate>${x} 0 0</translate></node>`;
const RIG = [joint('left', 'a', 10), joint('right', 'b', 20)];
const using = (id, ...roots) =>
  `<instance_controller url="#${id}">${roots.map((root) => `<skeleton>#${root}</skeleton>`).join('')}</instance_controller>`;
const geometries = [triangle(), geometry('tall', '0 0 0 1 0 3 0 6 0', '')];

const posed = (controllers, body, parts) =>
  info(dae({ geometries, controllers, scene: [...RIG, node('body', body)], ...parts }));
const expectAt = (facts, x, height = 2) => expectBounds(facts, [x, 0, 0], [x + 1, height, 3]);

describe('a skin', () => {
  test.each([
    [
      'finds joints by sid under several roots',
      {
        influences: [
          [0, 0.5],
          [1, 0.5],
        ],
      },
      ['left', 'right'],
      15,
    ],
    ['needs no skeleton', { influences: [[1, 1]] }, [], 20],
    ['finds joints by id', { joints: 'right left', type: 'IDREF' }, [], 20],
    ['takes names that are really ids', { joints: 'right left' }, ['left', 'right'], 20],
    [
      'counts all weights, and normalises them',
      { influences: [0, 0, 0, 0, 0, 1, 1, 1].map((each) => [each, 3]) },
      [],
      13.75,
    ],
    [
      'takes joint -1 as the bind shape',
      {
        influences: [
          [-1, 0.5],
          [0, 0.5],
        ],
        bindShape: moved(2),
      },
      [],
      7,
    ],
  ])('%s', async (_, options, roots, x) => expectAt(await posed(skin(options), using('skin', ...roots)), x));

  test('goes through the bind shape, then the inverse bind, then the joint', async () => {
    const facts = await posed(
      skin({ bindShape: '2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1', inverseBind: moved(-4) }),
      using('skin'),
      { meter: 2 },
    );
    expectBounds(facts, [12, 0, 0], [16, 4, 6]);
  });

  test('follows joints that are only in a library', async () => {
    expectAt(
      await info(
        dae({ geometries, controllers: skin(), nodes: RIG, scene: node('body', using('skin', 'left', 'right')) }),
      ),
      10,
    );
  });

  test("moves with its node, except from exporters that put the node's transform in the bind shape", async () => {
    const body = `<translate>100 0 0</translate>${using('skin')}`;
    expectAt(await posed(skin(), body, { tool: 'Maya 8.0 | ColladaMaya v3.02' }), 110);
    expectAt(await posed(skin({ bindShape: moved(100) }), body, { tool: 'Blender 2.80' }), 110);
  });

  test('follows its own copy of an instanced rig, once', async () => {
    const copies = [100, 200].map((x) =>
      node(`at${x}`, `<translate>${x} 0 0</translate>`, '<instance_node url="#rig"/>'),
    );
    const facts = await info(
      dae({
        geometries,
        controllers: skin(),
        nodes: node('rig', ...RIG, node('body', using('skin', 'rig'))),
        scene: copies,
      }),
    );
    expectBounds(facts, [110, 0, 0], [211, 2, 3]);
  });

  test('says which joint is missing', async () => {
    const facts = await posed(skin({ joints: 'gone b' }), using('skin'));
    expectAt(facts, 0);
    expect(facts.diagnostics.find(({ code }) => code === 'skin/joint-missing').message).toMatch(/"gone"/);
  });

  test('of itself is reported', async () => {
    expect(await posed(skin({ base: 'skin' }), using('skin'))).toMatchObject({
      triangles: 0,
      diagnostics: [{ code: 'controller/no-geometry' }],
    });
  });
});

describe('a morph', () => {
  test('blends towards its target', async () => expectAt(await posed(morph('NORMALIZED'), using('morph')), 0, 4));

  test('adds a relative target', async () =>
    expectBounds(await posed(morph('RELATIVE'), using('morph')), [0, 0, 0], [1.5, 5, 4.5]));

  test('under a skin is skinned', async () =>
    expectAt(await posed([morph('NORMALIZED'), skin({ base: 'morph' })], using('skin')), 10, 4));

  test('over a skin blends the skinned mesh', async () =>
    expectAt(await posed([skin(), morph('NORMALIZED', 'skin')], using('morph')), 5, 4));
});
