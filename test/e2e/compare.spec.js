import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dae, effect, geometry, instance, material, node } from '../unit/support/collada.js';
import { expect, test } from './app.js';

const square = geometry(
  'square',
  '0 0 0 1 0 0 1 1 0 0 1 0',
  '<triangles count="2" material="surface">VERTEX<p>0 1 2 0 2 3</p></triangles>',
);

/** Grey squares, by their names and places. */
const row = (places, oak = '0.5 0.5 0.5 1') =>
  dae({
    effects: effect('Oak', `<lambert><diffuse><color>${oak}</color></diffuse></lambert>`),
    materials: material('Oak'),
    geometries: square,
    scene: Object.entries(places).map(([name, place]) =>
      node(name, `<translate>${place}</translate>`, instance('#square', '#Oak')),
    ),
  });

const lines = (app) => app.panel('compare').getByRole('listitem');

/** Which of red, green and blue lead in a fair patch of the viewport. */
async function hues(app) {
  const { data } = await app.pixels(app.panel('viewport').getByRole('img', { name: 'Scene' }));
  const counts = [0, 0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [first, second] = [0, 1, 2].sort((a, b) => data[at + b] - data[at + a]);
    if (data[at + first] > data[at + second] + 25) counts[first]++;
  }
  return ['red', 'green', 'blue'].filter((_, at) => counts[at] > 2500);
}

test('another version is compared in the list and the viewport', async ({ launch, write }) => {
  const app = await launch(write('now.dae', row({ Table: '0 0 0', Chair: '3 1 0', Lamp: '4.5 0 0' })));
  await app.opened();
  await app.answer([write('then.dae', row({ Table: '0 0 0', Chair: '3 0 0', Stool: '1.5 0 0' }))]);
  await app.menu('compare');
  await expect(lines(app)).toHaveText([
    'node Chairtranslate changed (3 0 0 → 3 1 0)',
    'node Lampadded',
    'node Stoolremoved',
  ]);
  const legend = app.page.getByRole('region', { name: 'Legend' });
  await expect(legend).toContainText(/Added.*Removed.*Changed/);
  await expect.poll(() => hues(app)).toEqual(['red', 'green', 'blue']);

  await app.panel('compare').getByRole('button', { name: 'Show in the viewport' }).click();
  await app.page.getByRole('option', { name: 'The other version' }).click();
  await expect.poll(() => hues(app)).toEqual(['red', 'blue']);

  await lines(app).nth(1).click();
  await expect(app.panel('outliner').getByRole('treeitem', { selected: true })).toContainText('Lamp');
  await app.menu('delete');
  await expect(lines(app)).toHaveCount(2);

  await app.panel('compare').getByRole('button', { name: 'Stop comparing' }).click();
  await expect(legend).toBeHidden();
  await expect.poll(() => hues(app)).toEqual([]);
});

const BASE = row({ Table: '0 0 0', Chair: '3 0 0' });
const OURS = row({ Table: '0 1 0', Chair: '3 0 0' }, '1 0 0 1');
const THEIRS = row({ Table: '0 0 0', Chair: '3 2 0' }, '0 0 1 1');

async function settleForTheirs(app, path) {
  const merge = app.panel('compare').getByRole('button', { name: 'Merge', exact: true });
  await expect(lines(app).first()).toHaveText('material Oak: diffuseMine set it to 1 0 0 1Theirs set it to 0 0 1 1');
  await expect(merge).toBeDisabled();
  await lines(app)
    .first()
    .getByRole('button', { name: /^Theirs/ })
    .click();
  await merge.click();
  await expect(app.panel('compare')).toContainText('No other version is open');
  await app.menu('save');
  await expect.poll(() => readFileSync(path, 'utf8')).toBe(row({ Table: '0 1 0', Chair: '3 2 0' }, '0 0 1 1'));
}

test('a conflict is settled, and the merge is one undo step', async ({ launch, write }) => {
  const path = write('ours.dae', OURS);
  const app = await launch(path);
  await app.opened();
  await app.answer([write('theirs.dae', THEIRS)], [write('broken.dae', 'no XML')]);
  await app.menu('merge');
  await expect(app.notices).toContainText('broken.dae, line 1: This is not an XML file.');
  await app.answer([write('theirs.dae', THEIRS)], [write('base.dae', BASE)]);
  await app.menu('merge');
  await settleForTheirs(app, path);
  expect(await app.menuItem('undo')).toMatchObject({ label: 'Undo Merge theirs.dae' });
  await app.menu('undo');
  await app.menu('save');
  await expect.poll(() => readFileSync(path, 'utf8')).toBe(OURS);
});

test('a conflict that git left is settled', async ({ launch, write, folder }) => {
  test.skip(Boolean(spawnSync('git', ['--version']).error), 'git is not installed');
  const options = ['-C', folder, '-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  const git = (...args) => execFileSync('git', [...options, ...args]);
  const commit = (content) => git('add', write('scene.dae', content)) && git('commit', '-m', 'Edit');
  git('init', '-q', '-b', 'main');
  write('.gitattributes', '*.dae merge=binary');
  commit(BASE);
  git('switch', '-qc', 'theirs');
  commit(THEIRS);
  git('switch', '-q', 'main');
  commit(OURS);
  expect(spawnSync('git', [...options, 'merge', 'theirs']).status).toBe(1);

  const path = write('scene.dae', OURS);
  const app = await launch(path);
  await app.opened();
  await app.menu('merge-conflict');
  await settleForTheirs(app, path);
  await app.menu('compare-commit');
  await expect(lines(app)).toHaveText([/^material Oakdiffuse changed/, /^node Chair/]);
});
