import { readFileSync } from 'node:fs';

const EXTENSION = 'KHR_texture_basisu';
const HEADER_BYTES = 20;

interface Gltf {
  images?: { uri?: string; mimeType?: string }[];
  textures?: { source?: number; extensions?: Record<string, { source?: number }> }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

/** A glTF may name a KTX2 image only through an extension. Gives the file's content with that. */
export function declareBasis(file: string): Uint8Array[] {
  const bytes = readFileSync(file);
  const isBinary = bytes.toString('latin1', 0, 4) === 'glTF';
  const [start, end] = isBinary ? [HEADER_BYTES, HEADER_BYTES + bytes.readUInt32LE(12)] : [0, bytes.length];
  const gltf = JSON.parse(new TextDecoder().decode(bytes.subarray(start, end))) as Gltf;
  const isBasis = (image = -1) => /\.ktx2$/i.test(gltf.images?.[image]?.uri ?? '');
  const textures = (gltf.textures ?? []).filter(({ source }) => isBasis(source));
  if (!textures.length) return [bytes];
  for (const texture of textures) {
    gltf.images![texture.source!].mimeType = 'image/ktx2';
    texture.extensions = { ...texture.extensions, [EXTENSION]: { source: texture.source } };
    delete texture.source;
  }
  for (const list of ['extensionsUsed', 'extensionsRequired'] as const) {
    gltf[list] = [...new Set([...(gltf[list] ?? []), EXTENSION])];
  }
  const text = Buffer.from(JSON.stringify(gltf));
  if (!isBinary) return [text];
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  bytes.writeUInt32LE(start + padded.length + bytes.length - end, 8);
  bytes.writeUInt32LE(padded.length, 12);
  return [bytes.subarray(0, start), padded, bytes.subarray(end)];
}
