import { useState, type DragEvent } from 'react';
import type { ChannelTarget } from '../../shared/edits/set-material';
import { applyTexture, TEXTURE_DRAG } from '../library/texture-drag';

/** The attributes that make an element take an image, from disk or from the library. The window's drop zone leaves it alone. */
export function useImageDrop(target: ChannelTarget | undefined) {
  const [isOver, setOver] = useState(false);
  if (!target) return {};
  const onFiles = (handle: (data: DataTransfer) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.some((type) => type === 'Files' || type === TEXTURE_DRAG)) return;
    event.preventDefault();
    handle(event.dataTransfer);
  };
  return {
    'data-takes-image': isOver ? 'now' : '',
    onDragEnter: onFiles(() => setOver(true)),
    onDragOver: onFiles(() => setOver(true)),
    onDragLeave: () => setOver(false),
    onPointerLeave: () => setOver(false),
    onDrop: onFiles((data) => {
      setOver(false);
      const texture = data.getData(TEXTURE_DRAG);
      if (texture) void applyTexture(texture, target);
      else window.daedal.openDropped([...data.files], target);
    }),
  };
}
