import {
  ClampToEdgeWrapping,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  Matrix3,
  MirroredRepeatWrapping,
  RepeatWrapping,
  Texture as GpuTexture,
} from 'three';
import type { Texture } from '../../../shared/scene/types';
import type { Key } from '../../../shared/xml/key';
import type { Session } from '../../store/session';
import { loadImage } from '../../textures/load-image';

const WRAPS = {
  repeat: RepeatWrapping,
  mirror: MirroredRepeatWrapping,
  clamp: ClampToEdgeWrapping,
  border: ClampToEdgeWrapping,
};
const FILTERS = { magFilter: LinearFilter, minFilter: LinearMipmapLinearFilter, generateMipmaps: true, anisotropy: 8 };

function checker(dark: number[], light: number[]): GpuTexture {
  const [side, square] = [128, 16];
  const pixels = new Uint8Array(4 * side * side);
  for (let at = 0; at < side * side; at++) pixels.set(((at % side) ^ (at / side)) & square ? light : dark, 4 * at);
  const texture = new DataTexture(pixels, side, side);
  return Object.assign(texture, FILTERS, { wrapS: RepeatWrapping, wrapT: RepeatWrapping, needsUpdate: true });
}

/** Stands in for an image that is not there: unlike any real surface, yet easy on the eye. */
export const MISSING_TEXTURE = checker([158, 122, 160, 255], [186, 156, 186, 255]);

/** From a mesh's UVs to the bitmap's, whose top row comes first. */
export function uvMatrix({ repeat, offset, rotation }: Texture): Matrix3 {
  const placed = new Matrix3().setUvTransform(0, 0, 1, 1, rotation, 0.5, 0.5);
  return placed.premultiply(new Matrix3(repeat[0], 0, offset[0], 0, -repeat[1], 1 - offset[1], 0, 0, 1));
}

interface Entry {
  bitmap: ImageBitmap | 'loading' | 'missing';
  loaded: Promise<void>;
  /** By wrap mode. */
  textures: Map<string, GpuTexture>;
}

/** A session's images on the GPU, each loaded when a material first asks for it. */
export class Textures {
  private readonly entries = new Map<Key, Entry>();

  constructor(
    private readonly session: Session,
    private readonly onLoad: (image: Key) => void,
  ) {}

  get isLoading(): boolean {
    return [...this.entries.values()].some(({ bitmap }) => bitmap === 'loading');
  }

  async loaded(): Promise<void> {
    await Promise.all([...this.entries.values()].map(({ loaded }) => loaded));
  }

  get({ image, wrap }: Texture): GpuTexture | 'loading' | 'missing' {
    if (image === undefined) return 'missing';
    const { bitmap, textures } = this.entries.get(image) ?? this.load(image);
    if (typeof bitmap === 'string') return bitmap;
    const known = textures.get(wrap.join());
    if (known) return known;
    const texture = Object.assign(new GpuTexture(bitmap), FILTERS, { wrapS: WRAPS[wrap[0]], wrapT: WRAPS[wrap[1]] });
    texture.needsUpdate = true;
    textures.set(wrap.join(), texture);
    return texture;
  }

  /** Says whether the image was in use. */
  forget(image: Key): boolean {
    for (const texture of this.entries.get(image)?.textures.values() ?? []) texture.dispose();
    return this.entries.delete(image);
  }

  release(): void {
    for (const { textures } of this.entries.values()) for (const texture of textures.values()) texture.dispose();
  }

  private load(image: Key): Entry {
    const finish = (bitmap: Entry['bitmap']) => {
      entry.bitmap = bitmap;
      this.onLoad(image);
    };
    // `loadImage` lists the failure among the problems.
    const loaded = loadImage(this.session, image).then(finish, () => finish('missing'));
    const entry: Entry = { bitmap: 'loading', loaded, textures: new Map() };
    this.entries.set(image, entry);
    return entry;
  }
}
