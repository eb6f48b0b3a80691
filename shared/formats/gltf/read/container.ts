import * as v from 'valibot';
import { InputError, messageOf } from '../../../errors';
import { fromBinary, viewOf } from '../../../xml/bytes';
import type { Source } from '../../format';
import { narrowText } from '../../text';
import { CHUNKS, MAGIC } from '../constants';
import { GLTF, type Entry, type Gltf, type ListName } from '../schema';

const READ = [
  ...['KHR_lights_punctual', 'KHR_mesh_quantization', 'KHR_texture_transform'],
  ...['unlit', 'emissive_strength', 'ior', 'specular', 'transmission', 'pbrSpecularGlossiness'].map(
    (name) => `KHR_materials_${name}`,
  ),
  ...['EXT_texture_webp', 'EXT_mesh_gpu_instancing', 'EXT_meshopt_compression'],
];

const REMEDIES = new Map([
  ['KHR_draco_mesh_compression', 'Export it without Draco compression.'],
  ['KHR_texture_basisu', 'Export it with PNG or JPEG textures.'],
]);

export function fail(reason: string): never {
  throw new InputError(reason);
}

/** A glTF or GLB file, checked as far as its JSON goes. */
export class Container {
  readonly json: Gltf;
  /** The buffer inside a GLB. */
  readonly binary?: Uint8Array;

  constructor(readonly source: Source) {
    const { bytes } = source;
    const chunks = bytes.length >= 4 && viewOf(bytes).getUint32(0, true) === MAGIC ? chunksOf(bytes) : undefined;
    this.json = parse(chunks ? (chunks.get(CHUNKS.json) ?? fail('The GLB file has no JSON chunk.')) : bytes);
    this.binary = chunks?.get(CHUNKS.binary);
    const { extensionsUsed = [], extensionsRequired = [] } = this.json;
    const unknown = [...new Set([...extensionsUsed, ...extensionsRequired])].filter((name) => !READ.includes(name));
    // Without one of these a surface only looks plainer.
    const needed = unknown.find((name) => extensionsRequired.includes(name) && !name.startsWith('KHR_materials_'));
    if (needed)
      fail(
        `The file needs the extension ${needed}, which Daedal cannot read. ${REMEDIES.get(needed) ?? 'Export it without that.'}`,
      );
    if (unknown.length) source.warn('gltf/extension', `These extensions are left out: ${unknown.join(', ')}.`);
  }

  at<Name extends ListName>(list: Name, index: number): Entry<Name> {
    return this.json[list]?.[index] ?? fail(`The file refers to ${list}[${index}], which it does not have.`);
  }
}

function chunksOf(bytes: Uint8Array): Map<number, Uint8Array> {
  const data = viewOf(bytes);
  const cutShort = () => fail('The GLB file is cut short.');
  if (bytes.length < 20 || data.getUint32(8, true) > bytes.length) cutShort();
  const version = data.getUint32(4, true);
  if (version !== 2) fail(`This is glTF ${version}. Daedal reads glTF 2.`);
  const chunks = new Map<number, Uint8Array>();
  for (let at = 12, end; at + 8 <= data.getUint32(8, true); at = end) {
    end = at + 8 + data.getUint32(at, true);
    if (end > bytes.length) cutShort();
    const type = data.getUint32(at + 4, true);
    if (!chunks.has(type)) chunks.set(type, bytes.subarray(at + 8, end));
  }
  return chunks;
}

function parse(bytes: Uint8Array): Gltf {
  let json;
  try {
    json = JSON.parse(new TextDecoder().decode(narrowText(bytes)));
  } catch (error) {
    if (error instanceof InputError) throw error;
    fail(`This is neither a GLB file nor JSON: ${messageOf(error)}.`);
  }
  const version: unknown = json?.asset?.version;
  if (version === undefined) fail('This is not a glTF file: it states no version.');
  if (!/^2\b/.test(JSON.stringify(version).replace('"', '')))
    fail(`This is glTF ${JSON.stringify(version)}. Daedal reads glTF 2.`);
  const { success, output, issues } = v.safeParse(GLTF, json, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  return fail(
    `The file's ${v.getDotPath(issue)} ${issue.input === undefined ? 'is missing' : `cannot be ${issue.received.slice(0, 40)}`}.`,
  );
}

/** Undefined for a URI that names a file. */
export function dataIn(uri: string): Uint8Array | undefined {
  if (!/^data:/i.test(uri)) return undefined;
  const comma = uri.indexOf(',');
  const text = uri.slice(comma + 1).replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  try {
    return fromBinary(/;base64$/i.test(uri.slice(0, comma)) ? atob(text) : text);
  } catch {
    return fail('A data URI in the file is damaged.');
  }
}
