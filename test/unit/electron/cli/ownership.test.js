import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { copyPathOf } from '../../../../electron/files/saved-copies.ts';
import { effect, geometry, instance, material, node, studio, triangle } from '../../support/collada.js';
import { daedal, expectValid, folderOf } from '../../support/workspace.js';

const read = (path) => readFileSync(path, 'utf8');
const remodelled = (text) => text.replace('0 0 0 1 0 3 0 2 0', '0 0 0 5 0 3 0 2 0');
const ownerIn = (path, id) => daedal('owners', path, '--json').rows[0].assets.find((asset) => asset.id === id).owner;

function rebound(original = studio()) {
  const at = folderOf({ 'model.dae': original });
  expect(daedal('bind', at('model.dae'), 'box', 'surface', 'blue', '--take').status).toBe(0);
  return { at, path: at('model.dae'), tweaked: read(at('model.dae')) };
}

describe('daedal transfer', () => {
  const vendor = '<extra><technique profile="MAYA"><double_sided>1</double_sided></technique></extra></effect>';
  const original = studio().replace('</effect>', vendor);

  test('says what is at stake, and refuses without --take', () => {
    const path = folderOf({ 'model.dae': original })('model.dae');
    const { status, stderr } = daedal('transfer', path, 'red-fx', '--to', 'Blender');
    expect([status, read(path)]).toEqual([3, original]);
    expect(stderr).toContain(`Maya's exports of model.dae will no longer update the effect "red-fx"`);
    expect(stderr).toContain('Blender may not keep the <extra> data for MAYA');
  });

  test('hands several assets over and back, leaving their children, and the file stays valid', () => {
    const path = folderOf({ 'model.dae': original })('model.dae');
    expect(daedal('transfer', path, 'red-fx', 'box', '--to', 'ZBrush 2024', '--take').status).toBe(0);
    expect(['red-fx', 'box', 'lid'].map((id) => ownerIn(path, id))).toEqual(['ZBrush', 'ZBrush', 'Maya']);
    expect(daedal('transfer', path, 'box', '--to', 'maya', '--take').status).toBe(0);
    expect(ownerIn(path, 'box')).toBe('Maya');
    expect(daedal('transfer', path, 'box', '--to', 'Maya', '--json').rows).toMatchObject([{ changed: false }]);
    expectValid(read(path));
  });

  test.each([
    ['nothing', 'Daedal'],
    ['triangle-positions', 'Daedal'],
    ['box', ' '],
  ])('exits 2 for %s --to "%s"', (id, tool) => {
    expect(daedal('transfer', folderOf({ 'm.dae': original })('m.dae'), id, '--to', tool, '--take').status).toBe(2);
  });
});

describe('daedal update', () => {
  test('lists the changes, and with --dry-run or -o leaves the file alone', () => {
    const { at, path, tweaked } = rebound();
    writeFileSync(at('export.dae'), remodelled(studio()).replace('1.0 2.50', '4 4'));
    expect(daedal('update', path, '--from', at('export.dae'), '--dry-run').stdout).toBe(
      `updated  geometry "triangle": mesh\nignored  node "box": transform (Daedal's; --accept box)\n`,
    );
    expect(daedal('update', path, '--from', at('export.dae'), '-o', at('out.dae')).status).toBe(0);
    expect([read(path), read(at('out.dae'))]).toEqual([tweaked, remodelled(tweaked)]);
  });

  test('exits 1 with a question, naming the flags that settle it', () => {
    const { at, path, tweaked } = rebound();
    writeFileSync(at('export.dae'), studio({ effects: effect('red'), materials: material('red') }));
    const { status, stderr, rows } = daedal('update', path, '--from', at('export.dae'), '--json');
    expect([status, rows[0].questions[0].id, read(path)]).toEqual([1, 'blue', tweaked]);
    expect(stderr).toContain('--choose blue=keep');
    expect(daedal('update', path, '--from', at('export.dae'), '--choose', 'blue').status).toBe(2);
    expect(daedal('update', path, '--from', at('export.dae'), '--choose', 'blue=keep').status).toBe(0);
  });

  test.each(['export.kmz', 'model.kmz'])('brings a repainted texture into an archive from %s, once', (name) => {
    const textured = studio({ images: '<image id="oak"><init_from>oak.png</init_from></image>' });
    const archive = (paint) => zipSync({ 'model.dae': strToU8(textured), 'oak.png': strToU8(paint) });
    const at = folderOf({ 'model.kmz': archive('old') });
    daedal('bind', at('model.kmz'), 'box', 'surface', 'blue', '--take');
    writeFileSync(at(name), archive('new'));
    const update = () => daedal('update', at('model.kmz'), '--from', at(name), '--json').rows[0].changed;
    expect([update(), update()]).toEqual([true, false]);
    const members = unzipSync(readFileSync(at('model.kmz')));
    const text = strFromU8(members['model.dae']);
    expect([strFromU8(members[/<init_from>(.*?)</.exec(text)[1]]), text.includes('target="#blue"')]).toEqual([
      'new',
      true,
    ]);
  });

  test('names new textures from the folder of the file', () => {
    const textured = studio({ images: '<image id="oak"><init_from>oak.png</init_from></image>' });
    const at = folderOf({ 'model.dae': studio(), 'out/export.dae': textured, 'out/oak.png': '' });
    daedal('update', at('model.dae'), '--from', at('out/export.dae'));
    expect(read(at('model.dae'))).toContain('<init_from>out/oak.png</init_from>');
  });
});

describe('a file that its exporter has overwritten', () => {
  test.each(['model.dae', 'same.dae'])('gets its assets back with --from %s', (name) => {
    const { at, path, tweaked } = rebound();
    writeFileSync(path, remodelled(studio()));
    copyFileSync(path, at('same.dae'));
    expect(daedal('update', path, '--from', at(name), '--json').rows).toMatchObject([{ restored: true }]);
    expect(read(path)).toBe(remodelled(tweaked));
    expect(daedal('update', path, '--from', path, '--json').rows).toMatchObject([{ restored: false, changed: false }]);
  });

  test('is pointed out by a command that changes it', () => {
    const { path } = rebound();
    writeFileSync(path, studio());
    expect(daedal('set', path, 'red/diffuse', '0 1 0 1', '--take').stderr).toContain('--from');
  });

  test('has no copy unless Daedal owned something', () => {
    const path = folderOf({ 'model.dae': studio({ tool: undefined }) })('model.dae');
    daedal('set', path, 'red/diffuse', '0 1 0 1');
    expect(existsSync(copyPathOf(path))).toBe(false);
    expect(daedal('update', path, '--from', path).status).toBe(2);
  });

  test('needs no copy of the large meshes that the exporter owns', () => {
    const terrain = (height) =>
      geometry(
        'terrain',
        `0.25 ${height} 0.75 `.repeat(1_300_000),
        '<triangles count="1">VERTEX<p>0 1 2</p></triangles>',
      );
    const large = (height) =>
      studio({ geometries: [triangle(), terrain(height)] }).replace(node('shelf'), node('shelf', instance('#terrain')));
    const { path, tweaked } = rebound(large(0.5));
    expect(statSync(copyPathOf(path)).size).toBeLessThan(10_000);
    writeFileSync(path, large(0.6));
    expect(daedal('update', path, '--from', path).status).toBe(0);
    expect(read(path) === tweaked.replaceAll(' 0.5 ', ' 0.6 ')).toBe(true);
  });
});

test.each(['lid', 'red', 'triangle'])('an update says that it replaces the link to a moved-out %s', (id) => {
  const at = folderOf({ 'model.dae': studio(), 'export.dae': studio() });
  expect(daedal('extract', at('model.dae'), id, '-o', at('new/part.dae'), '--move', '--take').status).toBe(0);
  const notesFrom = (name) =>
    daedal('update', at('model.dae'), '--from', at(name), '--dry-run', '--json').rows[0].notes;
  expect(notesFrom('export.dae')).toContainEqual(expect.stringContaining('loses its link to new/part.dae'));
  writeFileSync(at('linked.dae'), read(at('model.dae')).replace('1.0 2.50', '7 7'));
  expect(notesFrom('linked.dae')).toEqual([]);
});
