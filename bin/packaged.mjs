// Where a package starts. Its fuses forbid running as plain Node, so the main process runs the commands itself.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);
const args = commandIn(process.argv.slice(1));

if (!args) {
  require('../out/main/main.cjs');
} else {
  process.argv = [process.execPath, import.meta.filename, ...args];
  // Electron's own exit forgets the status and the listeners, and its answer to an exception is a dialog.
  process.exit = (status = process.exitCode ?? 0) => {
    process.emit('exit', status);
    process.reallyExit(status);
  };
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exit(1);
  });
  require('../out/main/cli.cjs');
  // Chromium starts once this module has loaded. It never has, so a command needs no display and no profile.
  await new Promise(() => {});
}

/** What follows a launcher's `--cli --`. An AppImage has no launcher, so a first word like `info` is a command too. */
function commandIn(words) {
  const own = words.filter((word) => word !== '--no-sandbox');
  if (/^([a-z]+|-h|--help|-V|--version)$/.test(own[0] ?? '')) return own;
  const at = words.indexOf('--cli');
  return at < 0 ? undefined : words.slice(words[at + 1] === '--' ? at + 2 : at + 1);
}
