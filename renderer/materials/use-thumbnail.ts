import { useEffect, useState } from 'react';
import type { Image } from '../../shared/scene/types';
import type { Session } from '../store/session';
import { loadImage } from '../textures/load-image';

export const THUMBNAIL_SIZE = 96;

/** A square copy of the picture, and the size of the original. */
export interface Thumbnail {
  pixels: ImageData;
  width: number;
  height: number;
}

const thumbnails = new WeakMap<Image, Promise<Thumbnail | 'unreadable'>>();

async function shrink(bitmap: ImageBitmap): Promise<Thumbnail> {
  const size = THUMBNAIL_SIZE;
  const small = await createImageBitmap(bitmap, { resizeWidth: size, resizeHeight: size, resizeQuality: 'medium' });
  const context = new OffscreenCanvas(size, size).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('There is no 2D canvas.');
  context.drawImage(small, 0, 0);
  small.close();
  return { pixels: context.getImageData(0, 0, size, size), width: bitmap.width, height: bitmap.height };
}

/** Undefined while it loads, and for an image that is missing. */
export function useThumbnail(session: Session, image: Image | undefined): Thumbnail | 'unreadable' | undefined {
  const [loaded, setLoaded] = useState<{ image: Image; thumbnail: Thumbnail | 'unreadable' }>();
  useEffect(() => {
    if (!image || image.state === 'missing') return;
    let isWanted = true;
    const loading =
      thumbnails.get(image) ??
      loadImage(session, image.key)
        .then(shrink)
        .catch(() => 'unreadable' as const);
    thumbnails.set(image, loading);
    void loading.then((thumbnail) => isWanted && setLoaded({ image, thumbnail }));
    return () => void (isWanted = false);
  }, [session, image]);
  return loaded?.image === image ? loaded?.thumbnail : undefined;
}
