import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Archive } from '../../../../electron/files/archive.ts';
import { InputError } from '../../../../shared/errors.ts';
import { assertSurvivesMutation } from '../../shared/formats/mutants.js';

const bytes = (text) => new TextEncoder().encode(text);
const zip = (...names) =>
  Buffer.from(zipSync(Object.fromEntries(names.map((name) => [name, bytes(`${name} `.repeat(50))])), { level: 1 }));

async function zipWith(options, ...names) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { lastModDate: new Date(2009, 1, 2), ...options });
  for (const name of names) await writer.add(name, new Uint8ArrayReader(bytes(name.repeat(40))), { comment: name });
  return writer.close(bytes('about'));
}

/** Sets the unpacked size of the only member, in both places that hold it. */
function claiming(archive, size) {
  archive.writeUInt32LE(size, 22);
  archive.writeUInt32LE(size, archive.indexOf('PK\x01\x02') + 24);
  return archive;
}

test('lists files with forward slashes, and reads them', async () => {
  const archive = await Archive.open(zip('maps/', 'maps\\tin.png', './模型.dae', 'empty\\'));
  expect(archive.names).toEqual(['maps/tin.png', '模型.dae']);
  expect(await archive.read('模型.dae')).toEqual(bytes('./模型.dae '.repeat(50)));
});

test.each([
  ['code page 437', [0x82, 0x5f], 'café_.dae'],
  ['UTF-8 without its flag', [0xc3, 0xa9], 'café.dae'],
])('reads names in %s, and keeps their bytes', async (_, letters, name) => {
  const raw = Buffer.from([...bytes('caf'), ...letters]).toString('latin1');
  const legacy = Buffer.from(zip('cafXX.dae', 'b').toString('latin1').replaceAll('cafXX.dae', `${raw}.dae`), 'latin1');
  const archive = await Archive.open(legacy);
  expect(archive.names[0]).toBe(name);
  expect(Buffer.from(await archive.write(new Map([['b', null]]))).toString('latin1')).toContain(raw);
});

test.each([{}, { zip64: true }])('changes members and leaves the others as they were, with %o', async (options) => {
  const original = await zipWith({ level: 1, ...options }, 'a', 'b', 'c', 'd');
  const archive = await Archive.open(original);
  expect(await archive.write(new Map())).toEqual(original);

  const written = await archive.write(new Map(Object.entries({ e: bytes('added'), b: bytes('new'), c: null })));
  const [before, after] = [original, written].map((data) => new ZipReader(new Uint8ArrayReader(data)));
  const [old, entries] = [await before.getEntries(), await after.getEntries()];
  expect(entries.map((entry) => `${entry.filename}:${entry.comment}`)).toEqual(['a:a', 'b:b', 'd:d', 'e:']);
  expect(written.slice(0, entries[1].offset)).toEqual(original.slice(0, old[1].offset));
  expect(entries[2].lastModDate).toEqual(old[3].lastModDate);
  expect(after.comment).toEqual(bytes('about'));
  expect(await (await Archive.open(written)).read('b')).toEqual(bytes('new'));
});

test('creates an archive that another library reads', async () => {
  const members = { 'a b/é.dae': bytes('x'.repeat(999)), empty: bytes('') };
  expect(unzipSync(await Archive.create(new Map(Object.entries(members))))).toEqual(members);
});

test.each([
  ['text', () => bytes('<COLLADA/>'), /not a zip/],
  ['half an archive', () => zip('a').subarray(0, 60), /cut short/],
  ['a password', () => zipWith({ password: 'secret' }, 'a'), /encrypted/],
  ['a path that climbs', () => zip('maps\\..\\..\\a'), /leads out/],
  ['an absolute path', () => zip('/tmp/a'), /leads out/],
  ['an impossible size', () => claiming(zip('a'), 2 ** 31), /size that it claims/],
  ['an understated size', () => claiming(zip('a'), 10), /cannot be unpacked/],
  ['an overstated size', () => claiming(zip('a'), 500), /cannot be unpacked/],
])('refuses %s', async (_, make, message) => {
  const error = await Archive.open(await make())
    .then((archive) => archive.read('a'))
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test('refuses an archive that unpacks past the limit, without unpacking it', async () => {
  const writer = new ZipWriter(new Uint8ArrayWriter());
  const claim = { passThrough: true, compressionMethod: 8, crc32: 0, uncompressedSize: 2 ** 31 };
  for (const name of 'abc') await writer.add(name, new Uint8ArrayReader(new Uint8Array(2 ** 22)), claim);
  await expect(Archive.open(await writer.close())).rejects.toThrow('more than 4 GiB');
});

test.each([{}, { zip64: true }])('survives mutation, with %o', async (options) => {
  const readAndWrite = async (mutant) => {
    const archive = await Archive.open(mutant);
    await archive.write(new Map([['a.dae', bytes('new')]]));
    for (const name of archive.names) await archive.read(name);
  };
  await assertSurvivesMutation(await zipWith(options, 'a.dae', 'b/c.png'), readAndWrite, 500);
});
