import { InputError } from '../errors';
import { firstAtSamePlace } from '../geometry/weld';
import { LIMITS } from '../limits';
import { toBinary, viewOf } from '../xml/bytes';
import { formatReader } from './build';
import type { Source } from './format';
import { Growing } from './growing';
import { checkParts, type ModelMesh, type Stream } from './model';
import { quoted, Scanner } from './scanner';
import { narrowText } from './text';

const HEADER = 84;
const FACET = 50;

export const readStl = formatReader((source) => (isText(source.bytes) ? readText(source) : [readBinary(source)]));

/** Many binary files start with "solid" too, so their size and their control bytes decide. */
function isText(bytes: Uint8Array): boolean {
  if (bytes.length >= HEADER && bytes.length === HEADER + FACET * viewOf(bytes).getUint32(80, true)) return false;
  const start = narrowText(bytes.subarray(0, 1024));
  return /^\s*solid.*\s+facet\s/i.test(toBinary(start)) || !start.some((byte) => byte < 9);
}

function readText({ bytes, name: fileName, warn }: Source): ModelMesh[] {
  const scanner = new Scanner(bytes, warn);
  const meshes: ModelMesh[] = [];
  let name: string | undefined;
  let corners = new Growing(Float32Array);
  let counts = new Growing(Int32Array);
  let pending = 0;
  const endFacet = () => {
    if (pending >= 3) counts.push(pending);
    else if (pending > 0) {
      scanner.warn('face/too-small', 'A facet with fewer than three corners is left out.');
      corners.length -= 3 * pending;
    }
    pending = 0;
  };
  const endSolid = () => {
    endFacet();
    if (counts.length > 0) meshes.push(welded(name || fileName, corners.finish(), counts.finish()));
    checkParts(meshes.length, scanner.line);
    [corners, counts] = [new Growing(Float32Array), new Growing(Int32Array)];
  };

  let isOpen = false;
  while (scanner.seek()) {
    if (scanner.take('vertex')) {
      for (let axis = 0; axis < 3; axis++) corners.push(scanner.seek() ? scanner.number() : NaN);
      if (scanner.at < scanner.bytes.length) pending++;
      else corners.length -= 3;
    } else if (scanner.take('normal')) {
      // Exporters write zeros, NaNs and worse here. The winding says which way a facet faces.
      for (let axis = 0; axis < 3; axis++) scanner.skipWord();
    } else if (scanner.take('endloop') || scanner.take('endfacet') || scanner.take('facet')) endFacet();
    else if (scanner.take('solid')) {
      endSolid();
      [name, isOpen] = [scanner.rest(), true];
    } else if (scanner.take('endsolid')) {
      scanner.skipLine();
      isOpen = false;
    } else if (!scanner.take('outer') && !scanner.take('loop')) {
      if (name === undefined) break;
      const word = quoted(scanner.word());
      if (/^"[-+.\d]/.test(word)) throw scanner.error(`${word} is one number too many.`);
      scanner.warn('format/ignored', `${word} is no part of STL, and its line is left out.`);
      scanner.skipLine();
    }
  }
  endSolid();
  if (name === undefined && meshes.length === 0) throw scanner.error('This is not an STL file: it has no "solid".');
  if (isOpen) scanner.warn('file/truncated', 'The file ends without "endsolid", so it may be cut short.');
  return meshes;
}

function readBinary({ bytes, name, warn }: Source): ModelMesh {
  if (bytes.length < HEADER) throw new InputError('This is not an STL file, or it is cut short within its header.');
  const view = viewOf(bytes);
  const declared = view.getUint32(80, true);
  const room = (bytes.length - HEADER) / FACET;
  const count = Number.isInteger(room) ? room : Math.min(declared, Math.floor(room));
  if (declared !== room) {
    const mismatch = `The header counts ${declared} facets, but the file has room for ${Number(room.toFixed(2))}.`;
    const isPlausible = count > 0 && (count === room || declared * FACET <= LIMITS.fileBytes);
    if (!isPlausible) throw new InputError(`This is not an STL file, or it is damaged. ${mismatch}`);
    warn(declared > room ? 'file/truncated' : 'file/surplus', `${mismatch} ${count} are read.`);
  }
  const corners = new Float32Array(9 * count);
  for (let facet = 0; facet < count; facet++) {
    for (let i = 0; i < 9; i++) corners[9 * facet + i] = view.getFloat32(HEADER + FACET * facet + 12 + 4 * i, true);
  }
  return welded(name, corners, new Int32Array(count).fill(3), facetColors(bytes, count));
}

/** Five bits a channel. Magics marks its header and clears the top bit; VisCAM sets it, and swaps red and blue. */
function facetColors(bytes: Uint8Array, count: number): Stream | undefined {
  const view = viewOf(bytes);
  const mark = toBinary(bytes, 0, 80).indexOf('COLOR=');
  const isMagics = mark >= 0 && mark <= 70;
  const base = isMagics ? Array.from(bytes.subarray(mark + 6, mark + 9), (value) => value / 255) : [0.8, 0.8, 0.8];
  const bitsOf = (facet: number) => view.getUint16(HEADER + FACET * facet + 48, true);
  let isColored = isMagics;
  for (let facet = 0; facet < count && !isColored; facet++) isColored = bitsOf(facet) >= 0x8000;
  if (!isColored) return undefined;
  const values = new Float32Array(3 * count).map((_, i) => {
    const bits = bitsOf(Math.floor(i / 3));
    const channel = isMagics ? i % 3 : 2 - (i % 3);
    return bits < 0x8000 === isMagics ? ((bits >> (5 * channel)) & 31) / 31 : base[i % 3];
  });
  return { semantic: 'COLOR', width: 3, values };
}

/** STL repeats a vertex for each of its facets. This keeps one, and reuses `corners` to do so. */
function welded(name: string, corners: Float32Array, counts: Int32Array, colors?: Stream): ModelMesh {
  const first = firstAtSamePlace(corners);
  const stride = colors ? 2 : 1;
  const indices = new Int32Array(stride * first.length);
  let kept = 0;
  for (let corner = 0; corner < first.length; corner++) {
    if (colors) indices[2 * corner + 1] = corner / 3;
    if (first[corner] < corner) indices[stride * corner] = indices[stride * first[corner]];
    else {
      for (let axis = 0; axis < 3; axis++) corners[3 * kept + axis] = corners[3 * corner + axis];
      indices[stride * corner] = kept++;
    }
  }
  const faces = counts.length ? [{ counts, indices, perCorner: colors ? [colors] : [] }] : [];
  return { name, positions: corners.slice(0, 3 * kept), perVertex: [], faces };
}
