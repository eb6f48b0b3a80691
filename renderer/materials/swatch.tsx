import { useLayoutEffect, useRef } from 'react';
import type { Key } from '../../shared/xml/key';
import type { Session } from '../store/session';
import { useSceneItem } from '../ui/use-scene-item';
import { faceOf, shadeBall } from './ball';
import './swatch.css';
import { useThumbnail } from './use-thumbnail';

/** A shaded ball, or an empty ring where there is no material. */
export function Swatch({ session, material: key, size }: { session: Session; material?: Key; size: number }) {
  const material = useSceneItem(session, 'material', key);
  const image = useSceneItem(session, 'image', material && faceOf(material)?.texture?.image);
  const thumbnail = useThumbnail(session, image);
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.round(size * devicePixelRatio);

  useLayoutEffect(() => {
    if (!material) return;
    const ball = shadeBall(material, side, typeof thumbnail === 'object' ? thumbnail.pixels : undefined);
    // The hint keeps each of the many small canvases off the GPU.
    canvas.current?.getContext('2d', { willReadFrequently: true })?.putImageData(new ImageData(ball, side), 0, 0);
  }, [material, thumbnail, side]);

  const style = { width: size, height: size };
  if (!material) return <span className="swatch none" style={style} />;
  return <canvas ref={canvas} className="swatch" width={side} height={side} style={style} aria-hidden />;
}
