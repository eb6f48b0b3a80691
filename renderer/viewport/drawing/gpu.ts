import { WebGLRenderer } from 'three';

let renderer: WebGLRenderer | undefined;

/** Browsers allow only a few WebGL contexts, so all tabs draw with this one and take the picture away. */
export const gpu = (): WebGLRenderer => (renderer ??= createRenderer());

function createRenderer(): WebGLRenderer {
  const canvas = new OffscreenCanvas(1, 1);
  const created = new WebGLRenderer({ canvas, alpha: true, antialias: true, powerPreference: 'high-performance' });
  created.autoClear = false;
  created.info.autoReset = false;
  return created;
}

export const gpuCanvas = (): OffscreenCanvas => gpu().getContext().canvas as OffscreenCanvas;

/** Starts an empty, transparent picture. The size is in device pixels. */
export function beginFrame(width: number, height: number): WebGLRenderer {
  const canvas = gpuCanvas();
  if (canvas.width !== width || canvas.height !== height) gpu().setSize(width, height, false);
  gpu().info.reset();
  gpu().setClearColor(0, 0);
  gpu().clear();
  return gpu();
}
