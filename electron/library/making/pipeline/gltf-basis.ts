import { readFileSync } from 'node:fs';

const EXTENSION = 'KHR_texture_basisu';
const HEADER_BYTES = 20;

interface Gltf {
  images?: { uri?: string; mimeType?: string }[];
  textures?: { source?: number; extensions?: Record<string, { source?: number }> }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

const LISTS = ['extensionsUsed', 'extensionsRequired'] as const;

/** A glTF may name a KTX2 image only through an extension. Gives the file's content with that. */
export const declareBasis = (file: string): Uint8Array[] =>
  rewritten(file, (gltf) => {
    const isBasis = (image = -1) => /\.ktx2$/i.test(gltf.images?.[image]?.uri ?? '');
    const textures = (gltf.textures ?? []).filter(({ source }) => isBasis(source));
    for (const texture of textures) {
      gltf.images![texture.source!].mimeType = 'image/ktx2';
      texture.extensions = { ...texture.extensions, [EXTENSION]: { source: texture.source } };
      delete texture.source;
    }
    for (const list of LISTS) gltf[list] = [...new Set([...(gltf[list] ?? []), EXTENSION])];
    return textures.length > 0;
  });

/** Undoes that, for a preview whose images are decoded already. */
export const undeclareBasis = (file: string): Uint8Array[] =>
  rewritten(file, (gltf) => {
    const textures = (gltf.textures ?? []).filter(({ extensions }) => extensions?.[EXTENSION]);
    for (const texture of textures) texture.source = texture.extensions![EXTENSION].source;
    for (const list of LISTS) gltf[list] = gltf[list]?.filter((name) => name !== EXTENSION);
    return textures.length > 0;
  });

/** The file stays as it is unless `change` answers true. */
function rewritten(file: string, change: (gltf: Gltf) => boolean): Uint8Array[] {
  const bytes = readFileSync(file);
  const isBinary = bytes.toString('latin1', 0, 4) === 'glTF';
  const [start, end] = isBinary ? [HEADER_BYTES, HEADER_BYTES + bytes.readUInt32LE(12)] : [0, bytes.length];
  const gltf = JSON.parse(new TextDecoder().decode(bytes.subarray(start, end))) as Gltf;
  if (!change(gltf)) return [bytes];
  const text = Buffer.from(JSON.stringify(gltf));
  if (!isBinary) return [text];
  const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  bytes.writeUInt32LE(start + padded.length + bytes.length - end, 8);
  bytes.writeUInt32LE(padded.length, 12);
  return [bytes.subarray(0, start), padded, bytes.subarray(end)];
}
