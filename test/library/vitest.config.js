import { defineConfig } from 'vitest/config';
import unit from '../../vitest.config.js';

export default defineConfig({
  test: {
    ...unit.test,
    include: ['test/library/**/*.test.js'],
    globalSetup: 'test/library/support/setup.js',
    hookTimeout: 120_000,
    reporters: ['default', ['json', { outputFile: 'test-results/library.json' }]],
  },
});
