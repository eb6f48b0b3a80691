// Builds this system's packages, or the targets that are named. See docs/install.md.
import { build, Platform } from 'electron-builder';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { runnerImport } from 'vite';
import { dpkgDeb } from './dpkg-deb.js';
import settings from './electron-builder.js';

const NO_NETWORK = /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ECONNRESET|ENETUNREACH|ETIMEDOUT|fetch failed|Response code/;
/** Debian's packages that take the place of a download. */
const STAND_INS = { 'tar.gz': '7zip', deb: 'dpkg' };

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { output: { type: 'string', default: 'dist' }, fast: { type: 'boolean' } },
});
const platform = Platform.current();
const targets = positionals.length ? positionals : settings[platform.buildConfigurationKey].target;
const config = { ...settings, directories: { output: resolve(values.output) }, ...(await runtime()) };
const level = values.fast ? 1 : undefined;

// The assembled runtime's graphics libraries are Debian's, and link to this one.
if (config.electronDist && existsSync(join(config.electronDist, '.stamp'))) config.deb.depends.push('libxnvctrl0');
if (level) process.env.ELECTRON_BUILDER_COMPRESSION_LEVEL = level;
if (onPath('7zz')) process.env.ELECTRON_BUILDER_7ZIP_PATH ??= onPath('7zz');

const report = [];
for (const target of targets) {
  try {
    report.push(`Built ${target}: ${(await buildTarget(target)).join(', ') || `in ${config.directories.output}`}`);
  } catch (error) {
    if (!NO_NETWORK.test(`${error.code} ${error.message}`)) throw error;
    const advice = STAND_INS[target] ? ` Install Debian's ${STAND_INS[target]} to build it offline.` : '';
    report.push(`SKIPPED ${target}: electron-builder cannot download its tools (${error.message}).${advice}`);
    // Asked for by name, it is a failure.
    if (positionals.length) process.exitCode = 1;
  }
}
if (config.electronDist) report.push(`These hold the Electron in ${config.electronDist}, not the official download.`);
console.log(`\n${report.join('\n')}`);

async function buildTarget(target) {
  const made = [];
  const options = { config: structuredClone(config), targets: platform.createTarget(target), publish: 'never' };
  if (target === 'deb' && onPath('dpkg-deb')) {
    // Only fpm needs a home page.
    options.config.extraMetadata.homepage = 'none';
    options.effectiveOptionComputed = async ([args]) => made.push(dpkgDeb(args, { ...config.deb, level })) > 0;
  }
  return [...(await build(options)), ...made];
}

/** Leaves the official Electron to electron-builder, and points it to any other. */
async function runtime() {
  const { module } = await runnerImport(resolve('electron/cli/runtime.ts'));
  const executable = await module.findElectron();
  if (executable.includes(join(sep, 'node_modules', 'electron', sep))) return {};
  const electronDist = dirname(executable.replace(/\.app\/Contents\/MacOS\/.*/, '.app'));
  return { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() };
}

function onPath(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => resolve(folder, name))
    .find(existsSync);
}
