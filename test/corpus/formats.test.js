import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Archive } from '../../electron/files/archive.ts';
import { formatReaders } from '../../shared/formats/index.ts';
import { readManifest } from '../../shared/formats/manifest.ts';
import { documentFrom } from '../../shared/xml/spell.ts';
import { canValidate, CORPUS, corpusFiles, schemaErrors } from './schemas.js';

async function converted(file) {
  const reader = await formatReaders[extname(file).slice(1).toLowerCase()]();
  const beside = (name) => join(dirname(file), name);
  const markup = await reader({
    bytes: readFileSync(file),
    name: basename(file, extname(file)),
    sibling: async (name) => (existsSync(beside(name)) ? readFileSync(beside(name)) : undefined),
    warn() {},
  });
  return Buffer.concat(documentFrom(file, markup).pieces());
}

describe.skipIf(!canValidate)('other formats (skipped without ../shared or xmllint)', () => {
  test('become valid COLLADA 1.4.1', async () => {
    const documents = await Promise.all(corpusFiles(/\.(ply|obj|stl)$/i).map(converted));
    expect(documents.length).toBeGreaterThan(10);
    expect(schemaErrors('1.4', documents).flat()).toEqual([]);
  });
});

describe.skipIf(!existsSync(CORPUS))('archives (skipped without ../shared)', () => {
  test('name their models, and keep their other members when the first model changes', async () => {
    const files = corpusFiles(/\.(zae|kmz)$/i);
    expect(files.length).toBeGreaterThan(5);
    for (const file of files) {
      const archive = await Archive.open(readFileSync(file));
      const { models, warnings } = await readManifest(archive.names, (name) => archive.read(name));
      const { member } = models[0];
      expect(warnings, file).toEqual([]);
      expect(Buffer.from(await archive.read(member)).includes('<COLLADA'), file).toBe(true);

      const saved = await Archive.open(await archive.write(new Map([[member, Buffer.from('new')]])));
      expect(saved.names).toEqual(archive.names);
      for (const name of archive.names) {
        const expected = name === member ? Buffer.from('new') : await archive.read(name);
        expect(Buffer.compare(await saved.read(name), expected), `${file}: ${name}`).toBe(0);
      }
    }
  });
});
