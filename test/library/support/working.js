import { chmodSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { add } from '../../../electron/library/working/add.ts';
import { checkIn } from '../../../electron/library/working/checkin.ts';
import { checkOut } from '../../../electron/library/working/checkout.ts';
import { statusOf } from '../../../electron/library/working/status.ts';
import { sync } from '../../../electron/library/working/sync.ts';
import { statusWords } from '../../../shared/library/status.ts';
import { dae } from '../../unit/support/collada.js';
import { studioOn } from './studio.js';

const SUBMITTING = { comment: 'Work', agree: async () => true, process: false };

/** A desk of `studioOn`, with the everyday steps, done in this process. */
export function artistAt(desk) {
  const artist = {
    ...desk,
    read: (path) => readFileSync(desk.at(path), 'utf8'),
    isWritable: (path) => Boolean(statSync(desk.at(path)).mode & 0o200),
    /** As a tool that does not mind a read-only file. */
    write(path, content) {
      mkdirSync(dirname(desk.at(path)), { recursive: true });
      if (statSync(desk.at(path), { throwIfNoEntry: false })) chmodSync(desk.at(path), 0o644);
      writeFileSync(desk.at(path), content);
    },
    add: (sources = [desk.at()], options) => add(desk, sources, { ...SUBMITTING, into: '', ...options }),
    checkOut: (...paths) => checkOut(desk, paths),
    checkIn: (paths = [''], options) => checkIn(desk, paths, { ...SUBMITTING, ...options }),
    sync: async (paths, revision) =>
      (await sync(desk, paths, { revision })).map(({ action, path }) => `${action} ${path}`),
    status: async () => Object.fromEntries((await statusOf(desk)).map((each) => [each.path, statusWords(each)])),
    async change(files) {
      await artist.checkOut(...Object.keys(files));
      for (const path in files) artist.write(path, files[path]);
      return artist.checkIn();
    },
  };
  return artist;
}

/** Two artists who both have these files, which Ann has added. */
export async function pairWith(engine, files) {
  const studio = await studioOn(engine);
  const [ann, bob] = [artistAt(await studio.desk('ann', files)), artistAt(await studio.desk('bob'))];
  await ann.add();
  await bob.sync();
  return { studio, ann, bob };
}

/** A model that names these images, and these nodes of other files. */
export const naming = (images, documents = [], parts = {}) =>
  dae({
    images: images.map((uri, at) => `<image id="image${at}"><init_from>${uri}</init_from></image>`).join('\n'),
    scene: `<node id="top">${documents.map((url) => `<instance_node url="${url}"/>`).join('')}</node>`,
    ...parts,
  });
