import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { resource } from '../../electron/app/paths.ts';
import { expect } from '../e2e/app.js';
import { test } from '../e2e/library.js';
import { keepPicture, resize } from './picture.js';

const PIECES = { furniture: ['table', 'chair1', 'shelf'], props: ['jar1', 'plant', 'picture'], rooms: ['floor'] };

test('library', async ({ person }) => {
  const [ann, bob] = [person('ann'), person('bob')];
  cpSync(resource('sample'), ann.at(), { recursive: true });
  for (const [folder, ids] of Object.entries(PIECES)) {
    for (const id of ids) {
      const words = ['extract', ann.at('scene.dae'), id, '-o', ann.at(`${folder}/${id.replace('1', '')}.dae`)];
      execFileSync(process.execPath, [resolve('bin/daedal.cjs'), ...words]);
    }
  }
  await ann.run('init');
  await ann.run('add', '.', '-m', 'The café, as it came from the modellers');
  await ann.run('state', 'textures', 'props/jar.dae', 'props/plant.dae', 'ready');
  await ann.run('state', 'props/tea-set.dae', 'final');
  await bob.run('init', '--db', ann.at('.daedal/library.sqlite'));
  await bob.run('checkout', 'furniture/table.dae', 'furniture/shelf.dae');
  bob.write('furniture/table.dae', bob.read('furniture/table.dae').replace('name="Pedestal"', 'name="Foot"'));
  await bob.run('checkin', 'furniture/table.dae', '-m', 'Name the foot as the rig expects');
  await ann.run('sync');
  await ann.run('checkout', 'furniture/table.dae');

  const window = await ann.launch(ann.at('furniture/table.dae'));
  const { app, page } = window;
  await page.emulateMedia({ colorScheme: 'dark' });
  await resize(app);
  await app.opened();
  await app.menu('library');
  await window.tile('table.dae').click();
  await window.showPage('History');
  await expect(window.details).toContainText('Name the foot');
  await keepPicture(app, 'library', ann.at('furniture/table.dae'));
});
