import { describe, expect, test } from 'vitest';
import { asset, dae, instance, node, studio, triangle } from '../../support/collada.js';
import { expectBounds, info, open } from '../../support/workspace.js';

const placed = (content, parts) =>
  info(dae({ geometries: triangle(), scene: node('n', content, instance()), ...parts }));

describe('transforms', () => {
  test.each([
    ['<translate>1 2 3</translate>', [1, 2, 3], [2, 4, 6]],
    ['<rotate>0 0 5 90</rotate>', [-2, 0, 0], [0, 1, 3]],
    ['<scale>-2 1 1</scale>', [-2, 0, 0], [0, 2, 3]],
    ['<matrix>0 -1 0 10  1 0 0 0  0 0 1 0  0 0 0 1</matrix>', [8, 0, 0], [10, 1, 3]],
    ['<translate>1 0 0</translate><scale>2 2 2</scale><translate>1 0 0</translate>', [3, 0, 0], [5, 4, 6]],
    ['<lookat>5 0 0  0 0 0  0 1 0</lookat>', [5, 0, -1], [8, 2, 0]],
    ['<lookat>0 0 0  0 9 0  0 1 0</lookat>', [0, -3, 0], [1, 0, 2]],
    ['<skew>45 0 1 0 1 0 0</skew>', [0, 0, 0], [2, 2, 3]],
    // The axis stands at 45° already, and turning it back by as much makes it upright.
    ['<skew>-45 1 1 0 1 0 0</skew>', [-2, 0, 0], [1, 2, 3]],
  ])('%s', async (content, min, max) => expectBounds(await placed(content), min, max));

  test.each([
    ['<skew>45 0 1 1 0 0 1</skew>', 'transform/skew'],
    ['<scale>1 1</scale>', 'number/count'],
    ['<translate>NaN 0 0</translate>', 'number/not-finite'],
  ])('%s is reported and does nothing', async (content, code) => {
    const facts = await placed(content);
    expectBounds(facts, [0, 0, 0], [1, 2, 3]);
    expect(facts.diagnostics.map((each) => each.code)).toContain(code);
  });
});

describe('units and up axes', () => {
  test.each([
    [{ meter: 0.5 }, [0, 0, 0], [0.5, 1, 1.5]],
    [{ meter: '0,5' }, [0, 0, 0], [0.5, 1, 1.5]],
    [{ up: 'Z_UP' }, [0, 0, -2], [1, 3, 0]],
    [{ up: 'X_UP' }, [-2, 0, 0], [0, 1, 3]],
  ])('of the file: %o', async (frame, min, max) => expectBounds(await placed('', frame), min, max));

  test("a node's unit and axis hold for what it instances, unless that has its own", async () => {
    expectBounds(
      await placed(`${asset({ meter: 10, up: 'Z_UP' })}<translate>0 0 1</translate>`),
      [0, 10, -20],
      [10, 40, 0],
    );
    expectBounds(
      await placed('', { geometries: triangle('triangle', { inside: asset({ meter: 10 }) }) }),
      [0, 0, 0],
      [10, 20, 30],
    );
  });

  test('an <asset> without them inherits them', async () => {
    expectBounds(await placed(`${asset()}<translate>2 0 0</translate>`, { meter: 0.5 }), [1, 0, 0], [1.5, 1, 1.5]);
  });

  test('a referenced file keeps its own', async () => {
    const part = dae({
      meter: 0.1,
      up: 'Z_UP',
      geometries: triangle(),
      nodes: node('part', '<translate>0 0 10</translate>', instance()),
    });
    const main = dae({
      meter: 2,
      scene: node('n', '<translate>1 0 0</translate>', '<instance_node url="sub/a%20b.dae#part"/>'),
    });
    expectBounds(await info(main, { 'sub/a b.dae': part }), [2, 1, -0.2], [2.1, 1.3, 0]);
  });
});

describe('what is shown', () => {
  test('without a <scene>, the first visual scene', async () => {
    expect(await info(studio().replace(/<scene>.*<\/scene>/, ''))).toMatchObject({ triangles: 2 });
  });

  test('without a visual scene, whatever nothing else uses', async () => {
    expect(
      await info(dae({ geometries: [triangle(), triangle('spare')], nodes: node('part', instance(), instance()) })),
    ).toMatchObject({ triangles: 3 });
  });

  test('a file with nothing to draw has no bounds', async () => {
    expect(await info(dae({}))).toMatchObject({ triangles: 0, bounds: null });
  });

  test('another scene can be chosen, and layers are read', async () => {
    const second = '<visual_scene id="second"><node id="only" layer="a b"/></visual_scene></library_visual_scenes>';
    const { view, scene, byId } = await open(studio().replace('</library_visual_scenes>', second));
    await view.show(byId('second'));
    expect(scene.root.children.map(({ node }) => [node.name, node.layers])).toEqual([['only', ['a', 'b']]]);
  });

  test('a missing file is a placeholder, and the rest is drawn', async () => {
    const text = studio().replace(
      '<node id="shelf" name="shelf"/>',
      '<node id="shelf"><instance_node url="parts/lid.dae#lid"/></node>',
    );
    expect(await info(text)).toMatchObject({ triangles: 2, missing: ['parts/lid.dae'] });
    expect((await open(text)).item('node', 'shelf').instances).toMatchObject([
      { kind: 'missing', url: 'parts/lid.dae#lid' },
    ]);
  });

  test('B-rep and kinematics are listed and reported', async () => {
    const more = '<library_kinematics_models><kinematics_model id="arm"/></library_kinematics_models>';
    const facts = await info(dae({ version: '1.5.0', geometries: '<geometry id="solid"><brep/></geometry>', more }));
    expect(facts.undrawn).toEqual([
      { kind: 'B-rep', id: 'solid' },
      { kind: 'kinematics', id: 'arm' },
    ]);
    expect(facts.diagnostics.map(({ code }) => code)).toEqual(['content/not-drawn', 'content/not-drawn']);
  });

  test('namespace prefixes change nothing', async () => {
    const prefixed = studio()
      .replace(/<(\/?)(?=\w)/g, '<$1c:')
      .replace('xmlns=', 'xmlns:c=');
    expect(await info(prefixed)).toEqual(await info(studio()));
  });

  test.each([
    [dae({ version: '1.3.1' }), /line 2: COLLADA 1\.3\.1 is an older format/],
    ['<svg/>', /not COLLADA: it starts with <svg>/],
  ])('what is not COLLADA 1.4 or 1.5 is refused by name %#', (text, message) =>
    expect(info(text)).rejects.toThrow(message),
  );
});

describe('limits', () => {
  const instanceOf = (url) => `<instance_node url="${url}"/>`;

  test('a node that instances itself is drawn once', async () => {
    const facts = await info(
      dae({ geometries: triangle(), scene: node('a', instance(), node('b', instanceOf('#a'))) }),
    );
    expect(facts).toMatchObject({
      triangles: 1,
      diagnostics: expect.arrayContaining([expect.objectContaining({ code: 'link/cycle' })]),
    });
  });

  test('files that reference each other are read once', async () => {
    const side = (other) => dae({ geometries: triangle(), scene: node('n', instance(), instanceOf(`${other}#n`)) });
    expect(await info(side('b.dae'), { 'b.dae': side('model.dae') })).toMatchObject({
      triangles: 2,
      diagnostics: expect.arrayContaining([expect.objectContaining({ code: 'link/cycle' })]),
    });
  });

  const chain = (length, uses) => {
    const nodes = Array.from({ length }, (_, at) => node(`n${at}`, instanceOf(`#n${at + 1}`).repeat(uses)));
    return dae({ nodes: [...nodes, node(`n${length}`)], scene: node('top', instanceOf('#n0')) });
  };

  test('instances that double at each level are refused', () =>
    expect(info(chain(60, 2))).rejects.toThrow(/model\.dae: .* more than 2,000,000 nodes/));

  test('deep nesting works up to the limit', async () => {
    expect(await info(chain(1990, 1))).toMatchObject({ nodes: 1992 });
    expect(await info(dae({ scene: '<node>'.repeat(1990) + '</node>'.repeat(1990) }))).toMatchObject({ nodes: 1990 });
    await expect(info(chain(5000, 1))).rejects.toThrow(/nested more than 2000/);
  });

  test('a fault that repeats is summed up', async () => {
    const { diagnostics } = await info(dae({ scene: node('n', instance('#no').repeat(500)) }));
    expect([diagnostics.length, diagnostics.at(-1).message]).toEqual([101, expect.stringMatching(/^400 more/)]);
  });
});
