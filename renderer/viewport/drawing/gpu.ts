import { WebGLRenderer } from 'three';

const RETRY_MS = 500;

let renderer: WebGLRenderer | undefined;

/** Browsers allow only a few WebGL contexts, so all tabs draw with this one and take the picture away. */
export const gpu = (): WebGLRenderer => (renderer ??= createRenderer());

function createRenderer(): WebGLRenderer {
  const canvas = new OffscreenCanvas(1, 1);
  const created = new WebGLRenderer({ canvas, alpha: true, antialias: true, powerPreference: 'high-performance' });
  created.autoClear = false;
  created.info.autoReset = false;
  // Chromium restores by itself only a context that the device has lost, and gives up if the device is slow to return.
  const loser = created.getContext().getExtension('WEBGL_lose_context');
  canvas.addEventListener('webglcontextlost', () => {
    const retry = setInterval(() => (isGpuLost() ? loser?.restoreContext() : clearInterval(retry)), RETRY_MS);
  });
  return created;
}

export const isGpuLost = (): boolean => gpu().getContext().isContextLost();

/** Resolves at once, unless the context is lost. */
export async function gpuReady(): Promise<void> {
  while (isGpuLost())
    await new Promise((resolve) => gpuCanvas().addEventListener('webglcontextrestored', resolve, { once: true }));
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

/** Taking a frame of more triangles than this could hold up the UI thread, above all where WebGL runs in software. */
const HEAVY = 100_000;

let isSoftware: boolean | undefined;

/** Whether drawing this many triangles would take the processor away from other work for long. */
export function isCostly(triangles: number): boolean {
  if (triangles <= HEAVY) return false;
  const gl = gpu().getContext();
  const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return (isSoftware ??= /SwiftShader|llvmpipe|Basic Render/.test(String(gl.getParameter(name))));
}

let isWaiting = false;

/** While it is true the canvas holds a frame that has not been taken, and no other may begin. */
export const isGpuBusy = (): boolean => isWaiting;

/** Takes the frame off the canvas. A heavy one is waited for without blocking. Undefined if the context was lost. */
export async function endFrame(): Promise<ImageBitmap | undefined> {
  if (gpu().info.render.triangles > HEAVY) {
    isWaiting = true;
    await gpuDone();
    isWaiting = false;
  }
  return isGpuLost() ? undefined : gpuCanvas().transferToImageBitmap();
}

/** Resolves when the device has carried out all that it has been given, or is lost. */
export async function gpuDone(): Promise<void> {
  const gl = gpu().getContext() as WebGL2RenderingContext;
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await new Promise((resolve) => setTimeout(resolve, 2));
  gl.deleteSync(fence);
}
