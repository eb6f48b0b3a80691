import { join, parse } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';

/** Node 20 runs no TypeScript, so a module that is timed in this process is bundled first. `path` is from the project's root. */
export const loadSource = async (path, folder) => import(pathToFileURL(await bundle(path, folder)));

export async function bundle(path, folder) {
  const { name } = parse(path);
  const output = { entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs' };
  const [ssr, outDir] = [join(import.meta.dirname, '../..', path), join(folder, name)];
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr, outDir, rollupOptions: { output } },
  });
  return join(outDir, `${name}.mjs`);
}
