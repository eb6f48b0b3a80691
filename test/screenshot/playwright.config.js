import e2e from '../../playwright.config.js';

export default {
  ...e2e,
  testDir: '.',
  globalSetup: '../e2e/setup.js',
  reporter: 'list',
  outputDir: '../../test-results/screenshot',
};
