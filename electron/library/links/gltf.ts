import { InputError } from '../../../shared/errors';
import { hasImageName } from '../../../shared/formats/image-file';
import { piecesOf } from '../working/disk';
import type { Linked } from './linked';

const HEADER_BYTES = 20;
const URI = /("uri"\s*:\s*)("(?!data:)(?:[^"\\]|\\.){1,4096}")/g;

async function bytesOf(file: string, start?: number, end?: number): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  for await (const piece of piecesOf(file, start, end)) pieces.push(piece);
  return Buffer.concat(pieces);
}

function valueOf(literal: string): string {
  try {
    return JSON.parse(literal) as string;
  } catch {
    throw new InputError(`${literal} is not JSON.`);
  }
}

export async function gltfLinks(file: string): Promise<Linked> {
  const header = await bytesOf(file, 0, HEADER_BYTES);
  const isBinary = header.length === HEADER_BYTES && header.toString('latin1', 0, 4) === 'glTF';
  const [start, end] = isBinary ? [HEADER_BYTES, HEADER_BYTES + header.readUInt32LE(12)] : [0, Infinity];
  const json = (await bytesOf(file, start, end)).toString();
  const names = new Set([...json.matchAll(URI)].map((match) => valueOf(match[2])));
  return {
    links: [...names].map((written) => ({ written, kind: hasImageName(written) ? 'image' : 'other' })),
    base: file,
    async *rewritten(uris) {
      const respell = (whole: string, name: string, literal: string) =>
        uris.has(valueOf(literal)) ? name + JSON.stringify(uris.get(valueOf(literal))) : whole;
      const text = Buffer.from(json.replace(URI, respell));
      if (!isBinary) return yield text;
      const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
      const sizes = Buffer.from(header);
      sizes.writeUInt32LE(header.readUInt32LE(8) + padded.length - (end - start), 8);
      sizes.writeUInt32LE(padded.length, 12);
      yield* [sizes, padded];
      yield* piecesOf(file, end);
    },
  };
}
