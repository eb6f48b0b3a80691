import { dirname } from 'node:path';
import { pathWithin, realPathOf } from '../files/paths';
import { hasImageName } from '../../shared/formats/image-file';
import type { Opened } from '../workspace/loader';

/** Where the file really is, if that is outside the folder. A link in the folder may lead anywhere. */
export function placeOutside(folder: string, file: string): string | undefined {
  const real = realPathOf(file);
  return pathWithin(realPathOf(folder), real) === undefined ? real : undefined;
}

/**
 * The real paths of what the open file needs from outside the project's folder. A file can name any other, a private
 * key as well as a texture, so whatever collects them shows these first.
 */
export function filesOutside({ assets, loader, origin }: Opened, folder = dirname(origin)): string[] {
  const files = [...loader.references(assets).flatMap(([, { path }]) => path ?? []), ...loader.siblings].map((path) =>
    loader.tree.onDisk(path),
  );
  const others = [...new Set(files)].filter((file) => file !== origin);
  return [...new Set(others.flatMap((file) => placeOutside(folder, file) ?? []))].sort();
}

const ART = /\.(dae|zae|kmz|gltf|glb|bin|obj|mtl|ply|stl|dag|blk|ktx2?|exr|hdr|fx|cg|cgfx|[gh]lsl|vert|frag|[vf]s)$/i;

/** Whether it is named like an image, a model or a shader. */
export const isArt = (path: string): boolean => hasImageName(path) || ART.test(path);
