import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { approve } from '../../electron/library/approved.ts';
import { assetAt } from '../../electron/library/store/catalog.ts';
import { contentOf } from '../../electron/library/store/download.ts';
import { historyOf } from '../../electron/library/store/history.ts';
import { takeLocks } from '../../electron/library/store/locks.ts';
import { sync } from '../../electron/library/working/sync.ts';
import { hasBlender, runBlender } from '../unit/support/blender.js';
import { daedal, folderOf } from '../unit/support/workspace.js';
import { checkIn, onBoth, placeFor, studioOn } from './support/studio.js';

const quoted = JSON.stringify;

/** Runs Python with the add-on on. `refused` prints why an operator fails. */
function withAddOn(user, script) {
  const at = folderOf();
  const command = `#!/bin/sh\nDAEDAL_USER=${user} exec "${process.execPath}" "${resolve('bin/daedal.cjs')}" "$@"\n`;
  writeFileSync(at('daedal'), command, { mode: 0o755 });
  return runBlender(`
import addon_utils, sys
sys.dont_write_bytecode = True
sys.path.append(${quoted(resolve('resources/blender'))})
addon_utils.enable('daedal_library', default_set=True)
bpy.context.preferences.addons['daedal_library'].preferences.program = ${quoted(at('daedal'))}
def refused(operator, **options):
    try: operator(**options)
    except RuntimeError as error: print('Refused:', error)
${script}
addon_utils.disable('daedal_library', handle_error=sys.exit)`);
}

/** Ann has revision 1 of a crate's .blend and its export. */
async function studioWithCrate(engine) {
  const [studio, at] = [await studioOn(engine), folderOf()];
  vi.stubEnv('DAEDAL_DATA', at('data'));
  onTestFinished(() => vi.unstubAllEnvs());
  runBlender(`
bpy.ops.mesh.primitive_cube_add()
bpy.context.object.name = 'Crate'
bpy.ops.wm.save_as_mainfile(filepath=${quoted(at('first.blend'))}, compress=True)
bpy.ops.wm.collada_export(filepath=${quoted(at('crate.dae'))})
bpy.ops.object.empty_add()
bpy.ops.wm.save_as_mainfile(filepath=${quoted(at('second.blend'))}, compress=True)`);
  const moved = '1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1';
  expect(daedal('set', at('crate.dae'), 'Crate/transform', moved, '--take')).toMatchObject({ status: 0 });
  const [first, second, model] = ['first.blend', 'second.blend', 'crate.dae'].map((name) => readFileSync(at(name)));
  await checkIn(studio.admin, { 'crate.blend': first, 'crate.dae': model });
  const ann = await studio.desk('ann');
  await sync(ann);
  return { ...studio, ann, second, open: `bpy.ops.wm.open_mainfile(filepath=${quoted(ann.at('crate.blend'))})` };
}

onBoth((engine) => {
  const [route, useGltf] = engine === 'sqlite' ? ['COLLADA', 'False'] : ['glTF', 'True'];

  test.skipIf(!hasBlender)(`Blender warns of a stale file, checks out, sends ${route} and checks in`, async () => {
    const { admin, ann, second, open } = await studioWithCrate(engine);
    await approve(ann.folder);
    await checkIn(admin, { 'crate.blend': second });
    const output = withAddOn(
      'ann',
      `${open}
bpy.ops.daedal.check_out()
print('Objects:', sorted(bpy.data.objects.keys()))
bpy.ops.mesh.primitive_plane_add()
bpy.ops.daedal.send_export(filepath='//crate.dae', use_gltf=${useGltf})
refused(bpy.ops.daedal.check_in)
bpy.ops.daedal.check_in(comment='--add a "floor" & more')`,
    );
    expect(output.match(/^(Daedal|Objects|Refused):.*/gm)).toEqual([
      'Daedal: crate.blend is out of date: the library has revision 2. crate.blend is not checked out.',
      "Objects: ['Crate', 'Empty']",
      expect.stringMatching(/needs a comment/),
    ]);
    const [blend, model] = [await assetAt(admin.db, 'crate.blend'), await assetAt(admin.db, 'crate.dae')];
    for (const asset of [blend, model]) expect(asset).toMatchObject({ revision: 3, lock: null });
    expect((await historyOf(admin.db, blend.id))[0]).toMatchObject({
      author: 'ann',
      comment: '--add a "floor" & more',
    });
    const stored = folderOf({ 'crate.dae': await contentOf(admin.db, model.hash) })('crate.dae');
    // The plane has come, and the crate stays where it was moved in Daedal.
    expect(daedal('info', stored, '--json').rows).toMatchObject([{ triangles: 14, bounds: { max: [6, 1, 1] } }]);
  });
});

test.skipIf(!hasBlender)("Blender respects another's lock, and asks no library that was not set up here", async () => {
  const { admin, ann, open } = await studioWithCrate('sqlite');
  await takeLocks(admin, [1, 2], placeFor(admin));
  const output = withAddOn(
    'ann',
    `${open}
import subprocess
subprocess.run([*sys.modules['daedal_library'].program(), 'library', 'init'], cwd=${quoted(ann.at())}, check=True)
${open}
refused(bpy.ops.daedal.check_out)
refused(bpy.ops.daedal.check_in, comment='Mine')
refused(bpy.ops.daedal.send_export, filepath='//crate.dae')`,
  );
  expect(output.match(/^(Daedal|Refused):.*/gm)).toEqual([
    expect.stringMatching(/was not asked.*not set up on this machine/),
    expect.stringMatching(/^Daedal: crate.blend is checked out by ada at ada's desk since/),
    ...['blend', 'blend', 'dae'].map((kind) => expect.stringMatching(`^Refused:.*crate.${kind} is checked out by ada`)),
  ]);
});
