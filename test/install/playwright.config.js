import { defineConfig } from '@playwright/test';
import config from '../../playwright.config.js';
import { NPM_KINDS } from './installers.js';

const KINDS = process.platform === 'linux' ? ['deb', 'tar.gz', ...NPM_KINDS] : NPM_KINDS;
// The launcher of a copy that is installed already, such as the one from a dmg.
const kinds = process.env.DAEDAL_INSTALLED ? ['installed'] : KINDS;

export default defineConfig(config, {
  testDir: '.',
  globalSetup: '../e2e/setup.js',
  timeout: 180_000,
  reporter: [['list'], ['json', { outputFile: '../../test-results/install.json' }]],
  outputDir: '../../test-results/install',
  projects: kinds.map((kind) => ({
    name: kind,
    use: { kind },
    testIgnore: [...(kind === 'deb' ? [] : ['deb.spec.js']), ...(NPM_KINDS.includes(kind) ? ['package.spec.js'] : [])],
  })),
});
