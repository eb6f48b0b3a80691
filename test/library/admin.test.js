import { existsSync, readFileSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { peopleIn, setEmail, setRole } from '../../electron/library/admin/people.ts';
import { downloadPackage, expectVersion, outdatedDaedal, postPackage } from '../../electron/library/admin/tools.ts';
import { Library } from '../../electron/library/library.ts';
import { add } from '../../electron/library/working/add.ts';
import { isOlder, versionOf } from '../../shared/library/versions.ts';
import { dae } from '../unit/support/collada.js';
import { folderOf } from '../unit/support/workspace.js';
import { checkIn, onBoth, studioOn } from './support/studio.js';

test('versions are read from signatures, and compared by number', () => {
  const maya = 'Maya 8.5 | ColladaMaya v3.02 | FCollada v3.2';
  const max = 'OpenCOLLADA for 3ds Max;  Version: 1.3.0;  Revision: 839M';
  const cases = [
    ['Maya', maya, '8.5'],
    ['colladamaya', maya, '3.02'],
    ['OpenCOLLADA', max, '1.3.0'],
    ['3ds Max', '3dsMax 10 - Feeling ColladaMax v3.05B.', '10'],
    ['Cinema', 'CINEMA 4D 21.1', '21.1'],
    ['Blender', 'Khronos glTF Blender I/O v3.4.50', '3.4.50'],
    ['Blender', maya, undefined],
    ['C++ (x)', 'Maya | C++ (x) 2', '2'],
    ['Maya', 'Maya | ColladaMaya v3', undefined],
  ];
  for (const [tool, signature, version] of cases) expect(versionOf(tool, signature), tool).toBe(version);
  const pairs = [
    ['3.9', '3.10'],
    ['3', '3.0.1'],
    ['3.4.1', '3.4'],
    ['1.0.0-beta', '1'],
    ['4.0', '3.99'],
  ];
  expect(pairs.map(([a, b]) => isOlder(a, b))).toEqual([true, true, false, false, false]);
});

test('on SQLite everybody may do everything, until somebody has a role', async () => {
  const file = folderOf()('library.sqlite');
  const roleOf = async (user, work) => {
    const library = await Library.open(file, { user, create: true });
    await Promise.resolve(work?.(library)).finally(() => library.close());
    return library.role;
  };
  await roleOf('ada', (library) => setEmail(library, 'ann', 'ann@example.com'));
  expect([await roleOf('ann'), await roleOf('stranger')]).toEqual(['admin', 'admin']);
  await roleOf('ada', (library) => setRole(library, 'ann', 'artist'));
  expect([await roleOf('ada'), await roleOf('ann'), await roleOf('stranger')]).toEqual(['admin', 'artist', 'reader']);
});

onBoth((engine) => {
  test('an admin gives out roles, and the last one stays', async () => {
    const { admin, open, desk } = await studioOn(engine);
    await expect(setRole(await open('lee'), 'ann', 'lead')).rejects.toThrow(/role admin/);
    await expect(setRole(admin, 'ada', 'lead')).rejects.toThrow(/without an admin/);
    await expect(setEmail(await open('ann'), 'bob', 'ann@example.com')).rejects.toThrow(/role lead/);
    await expect(setEmail(admin, 'bob', 'a@example.com, b@example.com')).rejects.toThrow(/no e-mail/);
    if (engine === 'postgres') await expect(setRole(admin, 'nobody', 'artist')).rejects.toThrow(/no login/);
    await setRole(admin, 'lee', 'admin');
    const lee = await desk('lee');
    const { rows } = await lee.run('people', 'rae', '--role', 'artist', '--email', 'rae@example.com', '--json');
    expect(rows).toEqual([{ name: 'rae', role: 'artist', email: 'rae@example.com' }]);
    const ann = await open('ann');
    await setRole(lee.library, 'ann', 'reader');
    await setRole(lee.library, 'bob', null);
    await setRole(admin, 'ada', 'lead');
    expect((await peopleIn(admin.db, engine)).map(({ name, role }) => `${name} ${role}`)).toEqual([
      'ada lead',
      'ann reader',
      'lee admin',
      'rae artist',
    ]);
    await checkIn(await open('rae'), { a: 'a' });
    await expect(checkIn(await open('ann'), { b: 'b' })).rejects.toThrow(/role reader/);
    if (engine === 'postgres') await expect(checkIn(ann, { b: 'b' })).rejects.toThrow(/permission denied/);
  });

  test('an older Daedal is warned, and gets the posted package only if its hash is right', async () => {
    const { admin, open, desk } = await studioOn(engine);
    const at = folderOf({ 'daedal-999.tgz': 'the package', 'taken/daedal-999.tgz': 'mine' });
    await expect(postPackage(admin, at('daedal-999.tgz'))).rejects.toThrow(/which version/);
    await expect(expectVersion(await open('lee'), 'Daedal', '999')).rejects.toThrow(/role admin/);
    await expect(expectVersion(admin, 'Daedal', 'latest')).rejects.toThrow(/no version/);
    await expectVersion(admin, 'daedal', '0.0.1');
    expect(await outdatedDaedal(admin.db)).toBeUndefined();
    await (await desk('ada')).run('tools', '--expect', 'Daedal=999.0', '--post', at('daedal-999.tgz'));
    const rae = await desk('rae');
    expect(await rae.run('tools', '--download')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/studio expects 999\.0.*--download/),
    });
    expect(readFileSync(rae.at('daedal-999.tgz'), 'utf8')).toBe('the package');
    expect(statSync(rae.at('daedal-999.tgz')).mode & 0o111).toBe(0);

    const { offer } = await outdatedDaedal(admin.db);
    await expect(downloadPackage(admin.db, offer, at('taken'))).rejects.toThrow(/Something else/);
    await admin.db
      .updateTable('chunks')
      .set({ data: Buffer.from('rot') })
      .execute();
    await expect(downloadPackage(admin.db, offer, at('new'))).rejects.toThrow(/damaged/);
    expect(existsSync(at('new/daedal-999.tgz'))).toBe(false);
    expect((await expectVersion(admin, 'Daedal', '1000')).packages).toEqual([]);
  });

  test('a file from an older exporter goes in, with a note', async () => {
    const { admin, desk } = await studioOn(engine);
    await expectVersion(admin, 'Blender', '3.4');
    const ann = await desk('ann', {
      'old.dae': dae({ tool: 'Blender 2.79.0' }),
      'new.dae': dae({ tool: 'Blender 3.10.0' }),
      'old.gltf': JSON.stringify({ asset: { version: '2.0', generator: 'Khronos glTF Blender I/O v1.8.19' } }),
    });
    const { notes } = await add(ann, [ann.at()], { comment: 'Add', into: '', agree: async () => true });
    expect(notes.filter((note) => /exported/.test(note)).sort()).toEqual([
      'old.dae was exported by Blender 2.79.0, and the studio expects 3.4.',
      'old.gltf was exported by Blender 1.8.19, and the studio expects 3.4.',
    ]);
  });
});
