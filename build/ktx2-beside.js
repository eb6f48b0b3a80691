import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

// The package exports nothing that `require` can resolve.
const FOLDER = resolve('node_modules/ktx2-encoder/dist');

/** The encoder finds its WebAssembly by its own address, so it goes beside the bundle, as the modules that it is. */
export const ktx2Beside = () => ({
  name: 'ktx2-beside',
  generateBundle() {
    const emit = (name, source) => this.emitFile({ type: 'asset', fileName: `ktx2/${name}`, source });
    const names = readdirSync(FOLDER, { recursive: true }).map((name) => name.replaceAll('\\', '/'));
    for (const name of names.filter((each) => /^((node|basis)\/)?\w+\.(js|wasm)$/.test(each))) {
      const bytes = readFileSync(join(FOLDER, name));
      // That package only writes metadata into a file, and Daedal gives none.
      const own = () => bytes.toString().replace(/^import .* from "ktx-parse";$/m, '');
      emit(name, name.endsWith('.js') ? own() : bytes);
    }
    emit('package.json', '{ "type": "module" }\n');
  },
});
