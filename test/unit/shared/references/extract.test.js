import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ownerOf } from '../../../../shared/ownership/owner.ts';
import { originsOf } from '../../../../shared/ownership/record.ts';
import { dae, effect, material, node, studio } from '../../support/collada.js';
import { embed, expectLook, extract, lookOf } from '../../support/look.js';
import { animation, rig } from '../../support/rig.js';
import { daedal, expectBounds, expectValid, folderOf, openAt } from '../../support/workspace.js';

const read = (path) => readFileSync(path, 'utf8');

test('a copy has what the node needs and no more, shows it where it stood, and keeps owner and unit', async () => {
  const content = studio({ meter: 0.5 });
  const at = folderOf({ 'a.dae': content });
  const { status, rows } = daedal('extract', at('a.dae'), 'lid', '-o', at('lid.dae'), '--json');
  expect([status, rows[0].assets.map(({ id }) => id).sort()]).toEqual([0, ['lid', 'red', 'red-fx', 'triangle']]);
  expect(read(at('a.dae'))).toBe(content);
  expectValid(read(at('lid.dae')));
  expectBounds(await lookOf(at('lid.dae')), [0.5, 1.75, 1], [2, 2.75, 1.5]);
  const lid = (await openAt(at('lid.dae'))).byId('lid');
  expect([ownerOf(lid), originsOf(lid)]).toMatchObject(['Maya', [{ file: 'a.dae', source_id: 'lid' }]]);
});

test('a skin takes its skeleton and that one’s animation along, without the channels of other nodes', async () => {
  const content = rig({ skeleton: '', animations: animation('walk', 'bone/move.X', 'armature/x') });
  const at = folderOf({ 'a.dae': content });
  const text = await extract(at('a.dae'), ['body'], at('body.dae'));
  expect(text.match(/(?<=<channel .*?target=")[^"]*/g)).toEqual(['bone/move.X']);
  await expectLook(at('body.dae'), await lookOf(at('a.dae')));
  expectValid(text);
});

test.each([
  [studio(), ['lid']],
  [studio(), ['box', 'shelf']],
  [studio(), ['red', 'triangle']],
  [studio(), ['scene']],
  [rig(), ['body']],
  [rig({ animations: animation('walk', 'bone/move.X', 'armature/x') }), ['bone']],
])('a move leaves references, and embedding brings it home (%#)', async (content, ids) => {
  const at = folderOf({ 'a.dae': content, 'sub/keep': '' });
  const look = await lookOf(at('a.dae'));
  expectValid(await extract(at('a.dae'), ids, at('sub/b.dae'), true));
  for (const id of ids) expect(read(at('a.dae'))).not.toContain(` id="${id}"`);
  expectValid(read(at('a.dae')));
  await expectLook(at('a.dae'), look);
  const { text } = await embed(at('a.dae'));
  await expectLook(at('a.dae'), look);
  expectValid(text);
  expect(text).not.toMatch(/b\.dae|embedded=/);
  for (const kind of ['<geometry', '<material', '<channel'])
    expect(text.split(kind).length).toBe(content.split(kind).length);
});

test('a move that would break a link is refused, and so are wrong ids and targets', () => {
  const content = dae({
    images: '<image id="wood"><init_from>wood.png</init_from></image>',
    effects: effect('a', '<lambert><diffuse><texture texture="wood" texcoord="uv"/></diffuse></lambert>'),
    materials: material('a'),
    scene: node('n'),
  });
  const at = folderOf({ 'a.dae': content });
  const failure = (...args) => {
    const { status, stderr } = daedal('extract', at('a.dae'), ...args);
    return `${status} ${stderr}`;
  };
  expect(failure('wood', '--move', '-o', at('b.dae'))).toMatch(
    /^2 The effect "a-fx" needs the image "wood" in its own file/,
  );
  expect(failure('nothing', '-o', at('b.dae'))).toMatch(/^2 No element has the id or name "nothing"/);
  expect(failure('n', '-o', at('a.dae'))).toMatch(/^2 .* is in use here/);
  expect([existsSync(at('b.dae')), read(at('a.dae'))]).toEqual([false, content]);
});
