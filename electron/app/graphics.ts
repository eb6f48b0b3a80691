import { app } from 'electron';
import { existsSync } from 'node:fs';

/** Mesa, NVIDIA and WSL. */
const LINUX_GPU_DEVICES = ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'];

/** Lets WebGL run without a usable GPU, and come back however often it is lost. Call it before the app is ready. */
export function allowSoftwareGraphics(): void {
  app.disableDomainBlockingFor3DAPIs();
  app.commandLine.appendSwitch('disable-gpu-process-crash-limit');
  // Without it a machine with no GPU shows nothing. A file's shaders are then compiled in the GPU process's sandbox.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  // Chromium falls back only after a failed try, which costs time and the first context.
  const hopeless = process.platform === 'linux' && !LINUX_GPU_DEVICES.some((device) => existsSync(device));
  if (!hopeless || app.commandLine.hasSwitch('use-angle')) return;
  app.commandLine.appendSwitch('use-angle', 'swiftshader');
  // Putting the panels together through an emulated GPU takes several times as long as doing it directly.
  app.commandLine.appendSwitch('disable-gpu-compositing');
}
