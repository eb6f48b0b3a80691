import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dae, geometry, instance, node, studio } from '../../support/collada.js';
import { daedal, expectValid, folderOf } from '../../support/workspace.js';

function fileOf(text = studio()) {
  const at = folderOf({ 'model.dae': text });
  return { at, path: at('model.dae'), read: (name = 'model.dae') => readFileSync(at(name), 'utf8') };
}

describe('info', () => {
  test('gives a line for each file, and goes on past bad ones', () => {
    const at = folderOf({ 'cut.dae': studio().slice(0, 900), 'text.dae': 'hello', 'GOOD.DAE': studio() });
    const { status, rows } = daedal('info', '--json', ...['cut.dae', 'text.dae', 'none.dae', '', 'GOOD.DAE'].map(at));
    expect(status).toBe(2);
    expect(rows.map(({ error, triangles }) => error ?? triangles)).toEqual([
      expect.stringMatching(/cut\.dae, line \d+: The file is cut short/),
      expect.stringMatching(/text\.dae, line 1: This is not an XML file/),
      expect.stringMatching(/none\.dae: There is no such file/),
      expect.stringMatching(/This is a folder/),
      2,
    ]);
  });

  test('speaks to people without --json', () => {
    expect(daedal('info', fileOf().path).stdout).toMatch(/owner +Maya[^]*triangles +2/);
  });

  test('reads a large file on several threads as it does a small one', () => {
    const text = (padding) => {
      const ids = Array.from({ length: 12 }, (_, at) => `g${at}`);
      const faces = `<triangles count="2">VERTEX<p>0 1 2 0 1 7${padding}</p></triangles>`;
      return dae({
        geometries: ids.map((id, at) => geometry(id, `0 0 0 ${at} 0 0 0 1,5 0`, faces)),
        scene: ids.map((id) => node(`n${id}`, instance(`#${id}`))),
      });
    };
    const { path } = fileOf(text(''));
    const small = daedal('info', '--json', path).rows;
    writeFileSync(path, text(' '.repeat(8 << 20)));
    expect(daedal('info', '--json', path).rows).toEqual(small);
    expect(small[0].triangles).toBe(12);
  });
});

describe('get', () => {
  test.each([
    ['box/translate', '1 2.5 3'],
    ['box/translate.Y', '2.5'],
    ['box/rotateY.ANGLE', '90'],
    ['box/rotateY(1)', '1'],
    ['red/diffuse', '1 0 0 1'],
    ['blue-fx/diffuse.B', '1'],
    ['shelf/matrix(3)(0)', '7'],
  ])('%s', (target, value) => {
    const { path } = fileOf(
      studio().replace('name="shelf"/>', 'name="shelf"><matrix>1 0 0 7 0 1 0 8 0 0 1 9 0 0 0 1</matrix></node>'),
    );
    expect(daedal('get', path, target)).toMatchObject({ status: 0, stdout: `${value}\n` });
  });

  test('says what there is instead', () => {
    expect(daedal('get', fileOf().path, 'box/location')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('It has translate, rotateY'),
    });
  });
});

describe('set', () => {
  test('is refused without --take, and writes nothing', () => {
    const { path, read } = fileOf();
    expect(daedal('set', path, 'box/translate', '1 2 3')).toMatchObject({
      status: 3,
      stderr: expect.stringContaining('Maya owns the node "box"'),
    });
    expect(read()).toBe(studio());
  });

  test.each([
    [['box/translate', '-1 2.5 3'], '1.0 2.50 3e0', '-1 2.50 3e0'],
    [['box/translate', '1', '-2', '3'], '1.0 2.50 3e0', '1.0 -2 3e0'],
    [['box/rotateY.ANGLE', '-.5'], '0 1 0 90', '0 1 0 -0.5'],
    [['red/diffuse', '0,1,0'], '1 0 0 1', '0 1 0 1'],
    [['red/diffuse', '#3366ff'], '1 0 0 1', '0.2 0.4 1 1'],
    [['red/emission', '1 1 0'], '<lambert>', '<lambert><emission><color>1 1 0 1</color></emission>'],
  ])('%j changes that value alone', (args, before, after) => {
    const { path, read } = fileOf(studio({ tool: undefined }));
    expect(daedal('set', path, ...args).status).toBe(0);
    expect(read()).toBe(studio({ tool: undefined }).replace(before, after));
  });

  test('with -o leaves the input alone', () => {
    const { at, path, read } = fileOf();
    expect(daedal('set', path, 'red/diffuse', '0 1 0 1', '--take', '-o', at('out.dae'), '--json').rows).toMatchObject([
      { changed: true, taken: [{ asset: 'effect "red-fx"', from: 'Maya' }] },
    ]);
    expect(read()).toBe(studio());
    expectValid(read('out.dae'));
    const { assets } = daedal('owners', '--json', at('out.dae')).rows[0];
    expect(assets.filter(({ owner }) => owner !== 'Maya')).toMatchObject([{ id: 'red-fx', owner: 'Daedal' }]);
  });

  test.each([['1 2'], ['1 2 NaN'], ['one'], ['']])('refuses the value "%s"', (value) => {
    const { path, read } = fileOf();
    expect([daedal('set', path, 'box/translate', value, '--take').status, read()]).toEqual([2, studio()]);
  });
});

describe('bind', () => {
  test('rebinds one instance', () => {
    const { path, read } = fileOf();
    expect(daedal('bind', path, 'lid', 'surface', 'blue').status).toBe(3);
    expect(daedal('bind', path, 'lid', 'surface', 'blue', '--take').status).toBe(0);
    expect(read().match(/ target="#\w+"/g)).toEqual([' target="#red"', ' target="#blue"']);
  });

  test('reaches the slots of a component, and warns that it is shared', () => {
    const scene = ['a', 'b'].map((id) => node(id, '<instance_node url="#chair"/>'));
    const { path, read } = fileOf(studio({ nodes: node('chair', instance('#triangle', '#red')), scene }));
    expect(daedal('bind', path, 'a', 'surface', 'blue', '--take')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('2 times'),
    });
    expect(read()).toContain('target="#blue"');
  });

  test('tells a component from its instance of the same name', () => {
    const scene = '<node id="placed" name="chair"><translate>1 2 3</translate><instance_node url="#c"/></node>';
    const { path, read } = fileOf(
      studio({ nodes: `<node id="c" name="chair">${instance('#triangle', '#red')}</node>`, scene }),
    );
    expect(daedal('get', path, 'chair/translate.Y').stdout).toBe('2\n');
    expect(daedal('bind', path, 'chair', 'surface', 'blue', '--take').status).toBe(0);
    expect(read()).toContain('target="#blue"');
  });

  test('lists the slots that there are', () => {
    expect(daedal('bind', fileOf().path, 'box', 'top', 'blue')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('It has "surface"'),
    });
  });
});

test('a mistyped command opens no window', () => {
  expect(daedal('inof', 'a.dae')).toMatchObject({ status: 2, stderr: expect.stringContaining('neither a command') });
});

test('a wrong call exits 2, and --help exits 0', () => {
  expect([
    daedal('set', 'a.dae').status,
    daedal('info', '--nope', 'a.dae').status,
    daedal('bind', '--help').status,
  ]).toEqual([2, 2, 0]);
});
