import { applyTexture, mainChannelOf, TEXTURE_DRAG } from '../../library/texture-drag';
import { slotsOf } from '../../materials/usage';
import type { View } from '../view';

/** A texture from the library goes to the material of the surface that it is dropped on. */
export function listenForTextures(canvas: HTMLCanvasElement, view: View, signal: AbortSignal): void {
  const { scene } = view.session;
  const say = (words?: string) => view.status.setState({ refusal: words });

  /** Null on a surface that has none. */
  function materialAt(event: DragEvent) {
    const hit = view.pick(event, ({ glyph }) => !glyph);
    if (!hit) return undefined;
    const { placement, instance } = hit.drawable;
    const slot = slotsOf(scene, placement.node).find(
      (each) => each.instance === instance?.key && each.symbol === (hit.part.symbol ?? ''),
    );
    return scene.get('material', slot?.binding?.material) ?? null;
  }

  function over(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes(TEXTURE_DRAG)) return;
    const material = materialAt(event);
    if (!material) return say(material === null ? 'This surface has no material. Give it one first.' : undefined);
    event.preventDefault();
    say(`Drop to give the material “${material.name}” this texture.`);
  }

  function drop(event: DragEvent): void {
    const path = event.dataTransfer?.getData(TEXTURE_DRAG);
    const material = path && materialAt(event);
    if (!material) return;
    event.preventDefault();
    say();
    void applyTexture(path, { material: material.key, channel: mainChannelOf(material) });
  }

  canvas.addEventListener('dragenter', over, { signal });
  canvas.addEventListener('dragover', over, { signal });
  canvas.addEventListener('drop', drop, { signal });
}
