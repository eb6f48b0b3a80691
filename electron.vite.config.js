import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { ktx2Beside } from './build/ktx2-beside.js';
import { magickBeside } from './build/magick-beside.js';
import { libxml2Beside } from './build/libxml2-beside.js';
import { vhacdWithoutEval } from './build/vhacd-without-eval.js';

const at = (path) => resolve(import.meta.dirname, path);

// CommonJS starts faster than modules, and a sandboxed preload can be nothing else.
const output = { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs' };

const precompile = {
  name: 'precompile',
  writeBundle() {
    execFileSync(process.execPath, [at('build/precompile.cjs'), 'info', '--json', at('resources/sample/scene.dae')]);
  },
};

export default defineConfig({
  main: {
    plugins: [magickBeside(), libxml2Beside(), ktx2Beside(), precompile],
    build: {
      target: 'node20',
      // An installed Daedal has no node_modules, so every package goes into the bundle, wherever it is listed.
      externalizeDeps: false,
      rollupOptions: {
        input: {
          main: at('electron/main.ts'),
          workspace: at('electron/workspace/process.ts'),
          library: at('electron/library/window/process.ts'),
          'status-worker': at('electron/library/window/status-worker.ts'),
          'mesh-worker': at('electron/workspace/mesh-worker.ts'),
          'dagor-worker': at('electron/workspace/dagor-worker.ts'),
          'pipeline-worker': at('electron/pipeline/worker.ts'),
          cli: at('electron/cli/main.ts'),
        },
        output,
      },
    },
  },
  preload: { build: { rollupOptions: { input: { preload: at('electron/preload.ts') }, output } } },
  renderer: {
    root: at('renderer'),
    plugins: [react(), vhacdWithoutEval()],
    worker: { format: 'es', plugins: () => [vhacdWithoutEval()] },
    build: {
      target: 'chrome146',
      minify: true,
      rollupOptions: { input: { index: at('renderer/index.html'), render: at('renderer/render.html') } },
    },
  },
});
