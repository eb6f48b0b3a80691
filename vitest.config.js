import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/{unit,corpus}/**/*.test.js'],
    testTimeout: 60_000,
    reporters: ['default', ['json', { outputFile: 'test-results/unit.json' }]],
  },
});
