import { hasDisplay, startVirtualDisplay } from '../../electron/cli/display.ts';
import { findElectron } from '../../electron/cli/runtime.ts';

/** The workers inherit this environment. */
export default async function setup() {
  process.env.ELECTRON_EXEC_PATH = await findElectron();
  delete process.env.ELECTRON_RUN_AS_NODE;
  if (!hasDisplay()) process.env.DISPLAY = await startVirtualDisplay();
}
