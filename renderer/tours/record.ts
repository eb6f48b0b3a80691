import { refuse } from '../../shared/errors';
import type { FilmFormat } from '../../shared/ipc/tours';
import type { Route } from '../../shared/tours/route';
import type { Session } from '../store/session';
import { Orbit, type ViewCamera } from '../viewport/camera/orbit';
import { beginFrame, endFrame, gpuReady, isGpuBusy } from '../viewport/drawing/gpu';
import type { Picture } from '../viewport/drawing/picture';
import type { Style } from '../viewport/shading/recipe';
import { takeUp } from './sights';

export interface Film {
  format: FilmFormat;
  width: number;
  height: number;
  fps: number;
}

/** What is recorded. */
export interface Shot {
  seconds: number;
  style: Style;
  /** The scene's animation plays from its start, as often as fits. Otherwise the scene stands as it is. */
  animates: boolean;
  /** It is asked once the scene is posed. */
  cameraAt(seconds: number, aspect: number): ViewCamera;
}

export interface Watcher {
  signal?: AbortSignal;
  onFrame?(done: number, frames: number): void;
}

export const frameCount = (seconds: number, fps: number): number => Math.max(1, Math.round(seconds * fps));

export const alongRoute = (route: Route, { stage }: Picture, isOrthographic = false) => ({
  seconds: route.tour.seconds,
  cameraAt: (seconds: number, aspect: number) =>
    takeUp(new Orbit(), route.sightAt(seconds)).camera(aspect, stage.reach, isOrthographic),
});

export function animationSeconds({ playhead }: Session): number {
  const { start, end } = playhead.store.getState();
  return end - start;
}

/**
 * Frame `n` shows the time `n / fps`, however long it takes to draw. The picture must follow the session's scene.
 * Undefined if the user chose no place for it. After a cancel, `frames` are the pictures that stay on disk.
 */
export async function record(session: Session, picture: Picture, film: Film, shot: Shot, watcher: Watcher = {}) {
  const { workspace, playhead, animator } = session;
  const { format, width, height, fps } = film;
  const frames = frameCount(shot.seconds, fps);
  const place = await workspace.call('chooseFilm', { format, frames });
  if (!place) return undefined;
  // The scene may still be arriving.
  await workspace.call('settle', null);
  const { encoderFor } = await import('./encoders');
  const encoder = await encoderFor(film, (frame, bytes) =>
    workspace.call('writeFilm', { film: place.film, frame, bytes }),
  );
  const { playing, start, end } = playhead.store.getState();
  const { time } = playhead;
  const { atRest } = animator.store.getState();
  let done = 0;
  try {
    playhead.pause();
    if (atRest && shot.animates) animator.setAtRest(false);
    for (; done < frames && !watcher.signal?.aborted; done++) {
      watcher.onFrame?.(done, frames);
      if (shot.animates && end > start) playhead.seek(start + ((done / fps) % (end - start)));
      session.pose();
      const bitmap = await drawFrame(picture, film, shot.style, shot.cameraAt(done / fps, width / height));
      await encoder.add(bitmap, done).finally(() => bitmap.close());
    }
    await (done < frames ? encoder.cancel() : encoder.finish());
  } catch (error) {
    await encoder.cancel().catch(() => {});
    throw error;
  } finally {
    if (atRest) animator.setAtRest(true);
    playhead.set({ playing, time });
  }
  return { ...place, frames: done < frames && format !== 'png' ? 0 : done, isWhole: done === frames };
}

async function drawFrame(picture: Picture, { width, height }: Film, style: Style, camera: ViewCamera) {
  picture.shading.setStyle(style);
  await picture.loadTextures();
  // A task of its own lets a cancel through, and unlike a timer is not slowed down in a hidden window.
  do await scheduler.postTask(gpuReady);
  while (isGpuBusy());
  function draw() {
    picture.draw(beginFrame(width, height), camera);
    return endFrame();
  }
  const bitmap = (await draw()) ?? (await gpuReady().then(draw));
  if (bitmap?.width === width && bitmap.height === height) return bitmap;
  return refuse(`The graphics device could not draw a picture of ${width} by ${height} pixels.`);
}
