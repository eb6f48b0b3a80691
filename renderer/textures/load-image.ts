import { messageOf } from '../../shared/errors';
import type { Image } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { decodeImage } from './decode-image';

/** By item, so an entry ends when its image changes or its session closes. */
const bitmaps = new WeakMap<Image, Promise<ImageBitmap>>();

/**
 * The image's pixels: top row first, straight alpha. The bitmap is shared, so never close it.
 * It rejects for an image that is missing or cannot be decoded; either is then in the list of problems.
 */
export function loadImage(session: Session, key: Key): Promise<ImageBitmap> {
  const image = session.scene.get('image', key);
  if (!image || image.state === 'missing') return Promise.reject(new Error('The image is missing.'));
  const bitmap = bitmaps.get(image) ?? read(session, image);
  bitmaps.set(image, bitmap);
  return bitmap;
}

async function read(session: Session, image: Image): Promise<ImageBitmap> {
  try {
    return await decodeImage(await session.workspace.call('image', image.key));
  } catch (error) {
    session.report(image, {
      code: 'image/unreadable',
      severity: 'warning',
      message: `The image "${image.state === 'embedded' ? image.name : image.uri}" cannot be shown: ${messageOf(error).replace(/\.$/, '')}.`,
      file: image.reference ?? session.store.getState().workspace?.path ?? '',
      element: image.key,
    });
    throw error;
  }
}
