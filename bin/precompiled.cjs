// Compiling is a fifth of a short command, so the build keeps V8's bytecode. Node 20 has no such cache of its own.
const { existsSync, readFileSync } = require('node:fs');
const { createRequire, Module } = require('node:module');
const { join } = require('node:path');
const { deserialize } = require('node:v8');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '../out/main');
const BYTECODE = join(BUNDLE, `bytecode-${process.versions.v8}.bin`);

const storedBytecode = () => (existsSync(BYTECODE) ? deserialize(readFileSync(BYTECODE)) : new Map());

/** `bytecode` is by the name that a chunk is required as; Node loads all others. Returns the scripts, as they load. */
function startCommandLine(bytecode = storedBytecode()) {
  const scripts = new Map();
  const requireInBundle = createRequire(join(BUNDLE, 'cli.cjs'));
  function load(name) {
    if (!bytecode.has(name)) return requireInBundle(name);
    const filename = join(BUNDLE, name);
    if (require.cache[filename]) return require.cache[filename].exports;
    const chunk = (require.cache[filename] = Object.assign(new Module(filename), { filename, loaded: true }));
    const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), {
      filename,
      cachedData: bytecode.get(name),
    });
    scripts.set(name, script);
    script.runInThisContext().call(chunk.exports, chunk.exports, load, chunk, filename, BUNDLE);
    return chunk.exports;
  }
  load('./cli.cjs');
  return scripts;
}

module.exports = { BUNDLE, BYTECODE, startCommandLine };
