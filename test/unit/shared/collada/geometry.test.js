import { describe, expect, test } from 'vitest';
import { dae, geometry, instance, node, source } from '../../support/collada.js';
import { expectBounds, info, open } from '../../support/workspace.js';

const SQUARE = '0 0 0  4 0 0  4 4 0  0 4 0  1 1 0  1 3 0  3 3 0  3 1 0  9 9 9';
const file = (geometries) => dae({ geometries, scene: node('n', instance('#g')) });

async function meshOf(faces, { positions = SQUARE, change = (text) => text, ...options } = {}) {
  const opened = await open(change(file(geometry('g', positions, faces, options))));
  return { ...opened.item('mesh', 'g'), codes: opened.codes() };
}

const corners = ({ indices }, values, width) =>
  [...indices].map((at) => [...values.subarray(width * at, width * (at + 1))]);

/** Of each triangle in the XY plane; negative when it faces away. */
function areas(part) {
  const points = corners(part, part.positions, 3);
  return Array.from({ length: points.length / 3 }, (_, face) => {
    const [a, b, c] = points.slice(3 * face);
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  });
}

describe('faces', () => {
  test.each([
    ['triangles', '<triangles count="2">VERTEX<p>0 1 2 0 2 3</p></triangles>', 2, 16],
    ['a concave polygon', '<polylist count="1">VERTEX<vcount>4</vcount><p>1 4 3 0</p></polylist>', 2, 4],
    ['polygons', '<polygons count="2">VERTEX<p>0 1 2 3</p><p>4 7 6</p></polygons>', 3, 18],
    ['a hole', '<polygons count="2">VERTEX<ph><p>0 1 2 3</p><h>4 5 6 7</h></ph><p>4 7 6</p></polygons>', 9, 14],
    ['strips', '<tristrips count="2">VERTEX<p>0 1 3 2</p><p>4 7 5</p></tristrips>', 3, 18],
    ['a fan', '<trifans count="1">VERTEX<p>0 1 2 3</p></trifans>', 2, 16],
  ])('%s cover their area and face the front', async (_, faces, count, area) => {
    const { parts, codes, box } = await meshOf(faces);
    expect(areas(parts[0])).toHaveLength(count);
    expect(areas(parts[0]).every((each) => each > 0)).toBe(true);
    expect(areas(parts[0]).reduce((sum, each) => sum + each)).toBe(area);
    expect([...parts[0].normals.subarray(0, 3)].map((value) => value + 0)).toEqual([0, 0, 1]);
    expect([codes, box.max[2]]).toEqual([[], 0]);
  });

  test('lines, line strips and bare vertices', async () => {
    const { parts } = await meshOf(
      '<lines count="1">VERTEX<p>0 1</p></lines><linestrips count="1">VERTEX<p>0 1 2</p></linestrips>',
    );
    expect(parts.map(({ mode, indices }) => [mode, ...indices])).toEqual([
      ['lines', 0, 1],
      ['lines', 0, 1, 1, 2],
    ]);
    expect(await info(file(geometry('g', SQUARE, '')))).toMatchObject({
      triangles: 0,
      points: 9,
      bounds: { max: [9, 9, 9] },
    });
  });

  test('lines count towards the bounds only without triangles', async () => {
    const faces = '<triangles count="1">VERTEX<p>0 1 2</p></triangles><lines count="1">VERTEX<p>0 8</p></lines>';
    expectBounds(await info(file(geometry('g', SQUARE, faces))), [0, 0, 0], [4, 4, 0]);
  });

  test('a convex mesh is the hull of another', async () => {
    const hull = '<geometry id="g"><convex_mesh convex_hull_of="#points"/></geometry>';
    expect(await info(file([geometry('points', SQUARE, ''), hull]))).toMatchObject({ triangles: 6 });
  });

  test('a NURBS curve with weights and knots is a true arc', async () => {
    const sources =
      source('p', '1 0 0 1 1 0 0 1 0') +
      source('w', `1 ${Math.SQRT1_2} 1`, ['WEIGHT']) +
      source('k', '0 0 0 1 1 1', ['KNOT']);
    const inputs =
      '<input semantic="POSITION" source="#p"/><input semantic="WEIGHTS" source="#w"/><input semantic="KNOTS" source="#k"/>';
    const { item } = await open(
      file(`<geometry id="g"><spline>${sources}<control_vertices>${inputs}</control_vertices></spline></geometry>`),
    );
    const [part] = item('mesh', 'g').parts;
    const radii = corners(part, part.positions, 3).map((point) => Math.hypot(...point));
    expect(radii.length).toBeGreaterThan(8);
    expect(radii).toEqual(radii.map(() => expect.closeTo(1, 5)));
  });

  test('a Bézier spline follows its tangents', async () => {
    const sources =
      source('p', '0 0 0 3 0 0') +
      source('in', '0 0 0 3 4 0') +
      source('out', '0 4 0 3 0 0') +
      source('how', 'BEZIER BEZIER', ['INTERPOLATION'], 'name');
    const inputs = Object.entries({ POSITION: 'p', IN_TANGENT: 'in', OUT_TANGENT: 'out', INTERPOLATION: 'how' }).map(
      ([semantic, id]) => `<input semantic="${semantic}" source="#${id}"/>`,
    );
    const spline = `<geometry id="g"><spline>${sources}<control_vertices>${inputs.join('')}</control_vertices></spline></geometry>`;
    expectBounds(await info(file(spline)), [0, 0, 0], [3, 3, 0]);
  });
});

describe('inputs', () => {
  test('may share offsets, skip one, and come in several sets', async () => {
    const sources =
      source('uv', '0 0 1 1', ['S', 'T']) +
      source('uv2', '5 5 6 6', ['S', 'T']) +
      source('rgb', '1 0 0', ['R', 'G', 'B']);
    const inputs = [
      ['TEXCOORD', 'uv', 1, 0],
      ['TEXCOORD', 'uv2', 1, 3],
      ['COLOR', 'rgb', 3, 0],
    ].map(
      ([semantic, id, offset, set]) =>
        `<input semantic="${semantic}" source="#${id}" offset="${offset}" set="${set}"/>`,
    );
    const {
      parts: [part],
    } = await meshOf(`<triangles count="1">VERTEX${inputs.join('')}<p>0 1 7 0 1 0 7 0 2 1 7 0</p></triangles>`, {
      sources,
    });
    expect(part.uvs.map(({ set, values }) => [set, corners(part, values, 2).flat()])).toEqual([
      [0, [1, 1, 0, 0, 1, 1]],
      [3, [6, 6, 5, 5, 6, 6]],
    ]);
    expect(corners(part, part.colors[0].values, 4)[0]).toEqual([1, 0, 0, 1]);
  });

  test('an accessor has an offset and a stride, and skips unnamed params', async () => {
    const change = (text) =>
      text.replace('stride="3">', 'offset="1" stride="5"><param type="float"/>').replace('count="5"', 'count="3"');
    const positions = '7  7 0 0 0 7  7 1 0 0 7  7 0 2 3 7';
    expect(await meshOf('<triangles count="1">VERTEX<p>0 1 2</p></triangles>', { positions, change })).toMatchObject({
      box: { min: [0, 0, 0], max: [1, 2, 3] },
      codes: [],
    });
  });

  test('an array may be in another file', async () => {
    const text = file(geometry('g', '0 0 0', '<triangles count="1">VERTEX<p>0 1 8</p></triangles>'));
    const linked = text
      .replace(/<float_array.*<\/float_array>/, '')
      .replace('source="#g-positions-array"', 'source="data.dae#d-positions-array"');
    expectBounds(
      await info(linked, { 'data.dae': dae({ geometries: geometry('d', SQUARE, '') }) }),
      [0, 0, 0],
      [9, 9, 9],
    );
  });

  test('meshes that repeat ids each use their own sources', async () => {
    const faces = '<triangles count="1">VERTEX<p>0 1 2</p></triangles>';
    const geometries = [
      geometry('g', '0 0 0 1 0 0 0 1 0', faces).replace('id="g"', 'id="first"'),
      geometry('g', SQUARE, faces),
    ];
    const facts = await info(file(geometries));
    expectBounds(facts, [0, 0, 0], [4, 4, 0]);
    expect(facts.diagnostics[0].code).toBe('id/duplicate');
  });
});

describe('a flawed mesh draws what it can, and says so', () => {
  test.each([
    ['a count that is too high', '<triangles count="999999999999">VERTEX<p>0 1 2</p></triangles>', 1, 'count/faces'],
    ['a count that is too low', '<triangles count="1">VERTEX<p>0 1 2 0 2 3</p></triangles>', 2, 'count/faces'],
    ['half a face', '<triangles count="2">VERTEX<p>0 1 2 8</p></triangles>', 1, 'count/indices'],
    [
      'sides that lie',
      '<polylist count="2">VERTEX<vcount>3 2000000000</vcount><p>0 1 2 8</p></polylist>',
      1,
      'count/indices',
    ],
    ['an index out of range', '<triangles count="2">VERTEX<p>0 1 2 8 0 77</p></triangles>', 1, 'index/range'],
    ['a negative index', '<polygons count="2">VERTEX<p>0 1 2</p><p>8 -1 0 -1</p></polygons>', 1, 'index/range'],
    [
      'a lost source',
      '<triangles count="1">VERTEX<input semantic="NORMAL" source="#no" offset="1"/><p>0 0 1 0 2 0</p></triangles>',
      1,
      'link/dangling',
    ],
  ])('%s', async (_, faces, count, code) => {
    const { parts, codes, box } = await meshOf(faces);
    expect([areas(parts[0]).length, codes, box.max]).toEqual([count, [code], [4, 4, 0]]);
  });

  test('a position that is not finite stays out of the bounds', async () => {
    const facts = await info(
      file(geometry('g', '0 0 0 1 2 3 1.#INF NaN 0', '<triangles count="1">VERTEX<p>0 1 2</p></triangles>')),
    );
    expectBounds(facts, [0, 0, 0], [1, 2, 3]);
    expect(facts.diagnostics).toMatchObject([
      { code: 'number/not-finite', line: 5, element: 'float_array', file: 'model.dae' },
    ]);
  });
});
