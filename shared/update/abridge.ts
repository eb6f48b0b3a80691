import { isAsset, libraryItems } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { dependenciesOf } from '../collada/pointers';
import { exporterOf, ownerOf } from '../ownership/owner';
import { recordOf } from '../ownership/record';
import { DAEDAL, isForeign, toolName } from '../ownership/tools';
import { bytesOf, hasAt, toBinary, utf8 } from '../xml/bytes';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { assetsIn, SAMPLE_BYTES } from './item';

/** A file up to this size is kept whole. Of a larger one, this much of what Daedal's assets use. */
const WHOLE_BYTES = 16 << 20;

const CUT = '<!--cut by Daedal-->';

/** Whether an exporter that overwrote the document would destroy something that only Daedal has. */
export function holdsWork(document: XmlDocument): boolean {
  const { root } = document;
  if (ownerOf(root) === DAEDAL) return toolName(exporterOf(document)) !== DAEDAL;
  const holds = (element: XmlElement): boolean =>
    recordOf(element) !== undefined ||
    element.children.some((child) => (element === root || isAsset(child)) && holds(child));
  return holds(root);
}

const sizeOf = ({ tail }: XmlElement) => tail.end - tail.start;

const arraysOf = (asset: XmlElement) =>
  asset.subtree().filter((part) => !part.children.length && sizeOf(part) > 2 * SAMPLE_BYTES);

/** The long arrays that the exporter owns. Whatever overwrites the file brings them again. */
function replaceable(assets: Assets): XmlElement[] {
  const { main } = assets;
  const exporter = ownerOf(main.root);
  if (!isForeign(exporter)) return [];
  const needed = new Set(assetsIn(main.root).filter((asset) => recordOf(asset) || ownerOf(asset) !== exporter));
  const owned = new Set([...needed].flatMap((asset) => asset.lineage()));
  let spare = WHOLE_BYTES;
  for (const asset of needed) {
    for (const used of dependenciesOf(assets, asset).filter((each) => !needed.has(each))) {
      const size = arraysOf(used).reduce((sum, array) => sum + sizeOf(array), 0);
      if (size > spare) continue;
      spare -= size;
      needed.add(used);
    }
  }
  return libraryItems(main).flatMap((item) => (needed.has(item) || owned.has(item) ? [] : arraysOf(item)));
}

/** The saved bytes of a large file without the bulk that an export replaces. Each array keeps what matching reads. */
export function abridged(assets: Assets, pieces: readonly Uint8Array[]): readonly Uint8Array[] {
  if (pieces.reduce((sum, { length }) => sum + length, 0) <= WHOLE_BYTES) return pieces;
  const cuts = new Map<ArrayBufferLike, Uint8Array[]>();
  for (const array of replaceable(assets)) {
    const text = bytesOf(array.tail);
    const isPlain = !/[^\s!-%'-;=-~]/.test(toBinary(text, 0, SAMPLE_BYTES));
    if (!cuts.has(text.buffer)) cuts.set(text.buffer, []);
    if (isPlain) cuts.get(text.buffer)?.push(text.subarray(SAMPLE_BYTES));
  }
  const byPlace = (a: Uint8Array, b: Uint8Array) => a.byteOffset - b.byteOffset;
  for (const list of cuts.values()) list.sort(byPlace);
  return pieces.flatMap((piece) => [...without(piece, cuts.get(piece.buffer) ?? [])]);
}

function* without(piece: Uint8Array, cuts: readonly Uint8Array[]): Iterable<Uint8Array> {
  let done = 0;
  for (const { byteOffset, length } of piece.length > SAMPLE_BYTES ? cuts : []) {
    const start = byteOffset - piece.byteOffset;
    if (start < done || start + length > piece.length) continue;
    yield* [piece.subarray(done, start), utf8(CUT)];
    done = start + length;
  }
  yield piece.subarray(done);
}

export const isCut = ({ tail }: XmlElement): boolean =>
  tail.end - tail.start === SAMPLE_BYTES + CUT.length && hasAt(tail.source, tail.end - CUT.length, CUT);
