// Runs the command in its arguments, and keeps the bytecode of all that it ran.
const { readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { serialize } = require('node:v8');
const { BUNDLE, BYTECODE, startCommandLine } = require('../bin/precompiled.cjs');

/** Only Node's own loader can serve an `import()`. One in a doc comment does not count. */
const importsModules = (name) => /^(?!\s*\*).*\bimport\(/m.test(readFileSync(join(BUNDLE, name), 'utf8'));

const chunks = readdirSync(BUNDLE).filter((name) => name.endsWith('.cjs') && !importsModules(name));
const scripts = startCommandLine(new Map(chunks.map((name) => [`./${name}`, undefined])));

process.on('exit', () =>
  writeFileSync(BYTECODE, serialize(new Map([...scripts].map(([name, script]) => [name, script.createCachedData()])))),
);
