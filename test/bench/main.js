// Measures Daedal beside its peers. Usage: npm run bench [-- commands|window|animation|collision|library|large]
// It needs g++, assimp's headers and GNU time: on Debian, g++, libassimp-dev and time.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, statSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { canValidate, CORPUS } from '../corpus/schemas.js';
import { loadSource } from './load-source.js';
import { daedal, folder, here, measure, race, round, scene, show } from './measure.js';

function assimpPeer() {
  const peer = join(folder, 'assimp-peer');
  if (!existsSync(peer)) execFileSync('g++', ['-O2', '-std=c++17', here('assimp-peer.cpp'), '-lassimp', '-o', peer]);
  return peer;
}

function benchTime() {
  const { path } = scene('anim 200');
  const [ours, theirs] = race([
    [...daedal, 'info', '--json', '--time', '1', path],
    [assimpPeer(), path],
  ]);
  return [
    {
      scene: 'anim 200',
      'daedal s': round(ours.seconds),
      'assimp s': round(theirs.seconds),
      times: round(ours.seconds / theirs.seconds),
    },
  ];
}

function benchInfo() {
  const peer = assimpPeer();
  return ['mesh 10', 'mesh 70', 'mesh 100', 'mesh 700', 'nodes 5000', 'nodes 50000', 'nodes 500000'].map((name) => {
    const { path, triangles, bytes } = scene(name);
    const [ours, theirs] = race([
      [...daedal, 'info', '--json', path],
      [peer, path],
    ]);
    for (const { output } of [ours, theirs]) {
      if (JSON.parse(output).triangles !== triangles) throw new Error(`${name} was misread: ${output}`);
    }
    return {
      scene: name,
      'daedal s': round(ours.seconds),
      'assimp s': round(theirs.seconds),
      speed: round(theirs.seconds / ours.seconds),
      'daedal MB': Math.round(ours.megabytes),
      'assimp MB': Math.round(theirs.megabytes),
      'memory / file': round((ours.megabytes * 1e6) / bytes),
    };
  });
}

function benchValidate() {
  const schemas = join(CORPUS, 'schema');
  const { path } = scene('mesh 100');
  const xmllint = ['xmllint', '--nonet', '--huge', '--noout', '--schema', join(schemas, 'collada_schema_1_4_1.xsd')];
  const [ours, theirs] = race([
    [...daedal, 'validate', '--json', path],
    ['env', `XML_CATALOG_FILES=${join(schemas, 'catalog.xml')}`, ...xmllint, path],
  ]);
  if (!JSON.parse(ours.output).schemaValid) throw new Error(`mesh 100 was misjudged: ${ours.output}`);
  return [
    {
      scene: 'mesh 100',
      'daedal s': round(ours.seconds),
      'xmllint s': round(theirs.seconds),
      speed: round(theirs.seconds / ours.seconds),
    },
  ];
}

function benchSet() {
  const { path } = scene('mesh 700');
  const out = join(folder, 'out.dae');
  const [ours, copy] = race(
    [
      [...daedal, 'set', path, 'n7/location.Y', '2', '--take', '-o', out],
      ['dd', `if=${path}`, `of=${out}`, 'bs=8M', 'conv=fsync', 'status=none'],
    ],
    {
      between() {
        if (statSync(out).size < statSync(path).size) throw new Error('The file was not written whole.');
        rmSync(out);
        execFileSync('sync');
      },
    },
  );
  return [
    {
      scene: 'mesh 700',
      'set s': round(ours.seconds),
      'flushed copy s': round(copy.seconds),
      times: round(ours.seconds / copy.seconds),
    },
  ];
}

function benchConvert() {
  const { path, triangles } = scene('mesh 100');
  const [out, peerOut] = ['daedal.glb', 'assimp.glb'].map((name) => join(folder, name));
  const [ours, theirs] = race([
    [...daedal, 'convert', path, '-o', out],
    ['assimp', 'export', path, peerOut, '-fglb2'],
  ]);
  for (const written of [out, peerOut]) {
    const { output } = measure([...daedal, 'info', '--json', written]);
    if (JSON.parse(output).triangles !== triangles) throw new Error(`${written} is not whole: ${output}`);
  }
  return [
    {
      scene: 'mesh 100',
      'daedal s': round(ours.seconds),
      'assimp s': round(theirs.seconds),
      speed: round(theirs.seconds / ours.seconds),
      'daedal MB': Math.round(ours.megabytes),
      'assimp MB': Math.round(theirs.megabytes),
    },
  ];
}

const [only] = process.argv.slice(2);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
if (!only || only === 'commands') {
  show('daedal info --json', benchInfo());
  show('daedal set, saved', benchSet());
  if (canValidate) show('daedal validate', benchValidate());
  else console.log('\ndaedal validate is not measured: that needs xmllint, and the schemas in ../shared.');
  show('daedal convert, to GLB', benchConvert());
}
if (!only || only === 'animation') {
  show('daedal info --time 1', benchTime());
  const { benchPosing } = await loadSource('test/bench/posing.js', folder);
  show('Posing a frame of anim 200, µs', benchPosing(scene('anim 200').path));
}
if (!only || only === 'collision') {
  const { benchCollision } = await import('./collision.js');
  await benchCollision(folder, show);
}
if (!only || only === 'window') {
  const { benchWindow } = await import('./window.js');
  const [mesh, nodes, fewerNodes] = ['mesh 100', 'nodes 50000', 'nodes 5000'].map((name) => scene(name).path);
  const { opening, editing } = await benchWindow({ mesh, nodes, fewerNodes });
  show('The window: from open to the first full frame, ms', opening);
  show('The window: from a gesture to its frame, ms', editing);
}
if (!only || only === 'library') await (await import('./library.js')).benchLibrary();
if (!only || only === 'large') await (await import('./library.js')).benchLargeFile();
