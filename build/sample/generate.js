// Writes resources/sample. Run it with: node build/sample/generate.js
import { mkdirSync, writeFileSync } from 'node:fs';
import { cafe } from './cafe.js';
import { teaSet } from './tea-set.js';
import { oak, porcelain, print, tiles } from './textures.js';

const FILES = {
  'scene.dae': cafe,
  'textures/oak.png': oak,
  'textures/print.png': print,
  'textures/tiles.png': tiles,
  'props/tea-set.dae': teaSet,
  'props/porcelain.png': porcelain,
};

for (const [name, make] of Object.entries(FILES)) {
  const file = new URL(`../../resources/sample/${name}`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, make());
}
