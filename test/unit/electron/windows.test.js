import { basename, dirname, parse } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { findUnder, locate, statedPath } from '../../../electron/files/locate.ts';
import { FreeNames } from '../../../electron/files/free-names.ts';
import { pathShower } from '../../../electron/cli/paths.ts';
import { diskPath, libraryPath } from '../../../electron/library/working-folder.ts';
import { isUnder } from '../../../electron/pipeline/batch.ts';
import { picturePaths } from '../../../electron/render/job.ts';
import { followLink } from '../../../shared/collada/paths.ts';
import { relativeUri } from '../../../shared/collada/uri.ts';

vi.mock('node:path', async (original) => {
  const { win32, posix } = await original();
  return { ...win32, win32, posix, default: win32 };
});

const path = String.raw;
const SCENE = path`C:\Art\Town\scene.dae`;
const SHARED_SCENE = path`\\nas\art\town\scene.dae`;

/** A disk that holds these files. */
function treeOf(...files) {
  const same = (a, b) => a.toLowerCase() === b.toLowerCase();
  const above = (each) => (dirname(each) === each ? [] : [each, ...above(dirname(each))]);
  const entries = [...new Set(files.flatMap(above))];
  return {
    memberOf: () => undefined,
    isFile: (each) => files.includes(each),
    namesLike: (folder, name) =>
      entries.filter((each) => dirname(each) === folder && same(basename(each), name)).map((each) => basename(each)),
    filesLike: (_top, name) => files.filter((each) => same(parse(each).name, parse(name).name)),
  };
}

describe('on Windows', () => {
  test.each([
    [SCENE, path`C:\Art\Maps\red oak.png`, '../Maps/red%20oak.png'],
    [SCENE, path`c:\art\town\Maps\oak.png`, 'Maps/oak.png'],
    [SCENE, path`D:\Maps\oak.png`, 'file:///D:/Maps/oak.png'],
    [SCENE, path`\\nas\art\oak.png`, 'file:////nas/art/oak.png'],
    [SHARED_SCENE, path`\\NAS\art\maps\oak.png`, '../maps/oak.png'],
    [SHARED_SCENE, path`\\nas\photos\oak.png`, 'file:////nas/photos/oak.png'],
    [SHARED_SCENE, path`C:\oak.png`, 'file:///C:/oak.png'],
  ])('%s names %s as %s, which leads back to it', (from, to, uri) => {
    expect(relativeUri(from, to)).toBe(uri);
    expect(followLink(from, uri).toLowerCase()).toBe(to.toLowerCase());
  });

  test.each([
    ['maps/oak.png', path`C:\Art\Town\maps\oak.png`],
    [path`..\oak.png`, path`C:\Art\oak.png`],
    ['file:///D:/maps/oak.png', path`D:\maps\oak.png`],
    ['file:///D|/maps/oak.png', path`D:\maps\oak.png`],
    ['/maps/oak.png', path`C:\maps\oak.png`],
    [path`\\other\share\oak.png`, undefined],
    ['file:////other/share/oak.png', undefined],
  ])('the link %s states %s', (written, stated) => {
    expect(statedPath(dirname(SCENE), written)).toBe(stated);
  });

  test('a file on a share reaches that share, in any letter case', () => {
    expect(statedPath(dirname(SHARED_SCENE), path`\\NAS\Art\oak.png`)).toBe(path`\\NAS\Art\oak.png`);
  });

  test("a texture of another machine's drive is found nearby", () => {
    const oak = path`C:\Art\Town\Textures\Oak.png`;
    const tree = treeOf(oak, path`C:\Art\Old\oak.png`);
    expect(locate(tree, SCENE, dirname(SCENE), path`Z:\work\oak.tga`, true)).toEqual({ path: oak, guessed: true });
    expect(findUnder(tree, path`C:\Art`, '/home/ann/textures/oak.png', true)).toBe(oak);
  });

  test.each([
    ['C:\\', path`C:\Art\a.dae`, true],
    [path`c:\art`, path`C:\Art\a.dae`, true],
    [path`C:\Art`, path`C:\Art`, true],
    [path`C:\Art`, path`C:\Artless\a.dae`, false],
    [path`C:\Art`, path`D:\Art\a.dae`, false],
  ])('%s holds %s: %s', (folder, file, holds) => expect(isUnder(folder, file)).toBe(holds));

  test('the library and the JSON of commands keep forward slashes', () => {
    const folder = { root: path`C:\Art` };
    expect(diskPath(folder, 'town/scene.dae')).toBe(path`C:\Art\town\scene.dae`);
    expect(libraryPath(folder, SCENE)).toBe('Town/scene.dae');
    expect(libraryPath(folder, path`D:\Art\scene.dae`)).toBeUndefined();
    expect(pathShower({ form: 'plain', origin: SCENE })(path`C:\Art\Maps\oak.png`)).toBe('../Maps/oak.png');
  });

  test('new files do not differ in letter case alone', () => {
    const names = new FreeNames();
    names.take(path`C:\Out\oak.png`);
    expect(names.take(path`C:\Out\Oak.png`)).toBe(path`C:\Out\Oak-2.png`);
    expect(picturePaths([SCENE, path`D:\Scene.dae`], path`C:\Out`)).toEqual([
      path`C:\Out\scene.png`,
      path`C:\Out\Scene-2.png`,
    ]);
  });
});
