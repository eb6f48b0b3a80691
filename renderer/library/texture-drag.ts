import type { ChannelTarget } from '../../shared/edits/set-material';
import type { Material } from '../../shared/scene/types';
import { ask, attempt } from './store';

/** The type under which a dragged texture carries its path in the library. */
export const TEXTURE_DRAG = 'application/x-daedal-library-texture';

/** Where an image goes that is dropped on a material as a whole. */
export const mainChannelOf = (material: Material | undefined): string =>
  material?.shading === 'constant' ? 'emission' : 'diffuse';

export const applyTexture = (path: string, target: ChannelTarget): Promise<void> =>
  attempt(ask('useTexture', { path, target }));
