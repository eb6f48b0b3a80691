import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { refuse } from '../../../shared/errors';
import { DEFAULT_PLATFORM, type Product } from '../../../shared/library/making';
import { checkedPath } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { extensionOf } from '../../files/extension';
import { dataFolder } from '../../files/saved-copies';
import { isGltf } from '../making/orders';
import { undeclareBasis } from '../making/pipeline/gltf-basis';
import { productsOf } from '../making/products';
import { contentOf, download } from '../store/download';
import { setWritable, writeOut } from '../working/disk';
import type { Desk } from '../working-folder';
import { viewable } from './ktx2';

const KEPT_MS = 24 * 60 * 60 * 1000;

/** Writes the in-game versions of an asset and its needs as a build has them. Gives the first one's main file. */
export async function layOut({ library }: Desk, assets: LibraryAsset[], platform: string): Promise<string> {
  const products: (Product | undefined)[] = [];
  for (const { id, revision, released } of assets) {
    const all = await productsOf(library.db, id, released ?? revision);
    products.push([platform, DEFAULT_PLATFORM].flatMap((name) => all.filter((each) => each.platform === name)).at(0));
  }
  const [main] = products;
  if (!main?.files.length) refuse(`${assets[0].path} has no in-game version.`);
  const previews = join(dataFolder(), 'previews');
  await dropOld(previews);
  const folder = join(previews, checkedPath(`${library.id}-${main.id}`));
  // Its tab must not pass for the source's.
  const named = (path: string) => (path === main.files[0].path ? path.replace(/(\.\w+)?$/, ' (in game)$&') : path);
  const place = (path: string) => join(folder, named(checkedPath(path)));
  for (const { path, hash } of products.flatMap((product) => product?.files ?? [])) {
    // An image is told by its content, so the models' links hold.
    const isTexture = extensionOf(path) === 'ktx2';
    await writeOut(
      place(path),
      isTexture ? [await viewable(await contentOf(library.db, hash))] : download(library.db, hash),
    );
    if (isGltf(path)) await writeOut(place(path), undeclareBasis(place(path)));
    setWritable(place(path), false);
  }
  return place(main.files[0].path);
}

async function dropOld(previews: string): Promise<void> {
  for (const name of await readdir(previews).catch(() => [])) {
    const folder = join(previews, name);
    if (Date.now() - (await stat(folder)).mtimeMs > KEPT_MS) await rm(folder, { recursive: true, force: true });
  }
}
