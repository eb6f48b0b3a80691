import { dirname, join } from 'node:path';
import type { NamedFile } from '../../../shared/collada/assets';
import { percentDecode } from '../../../shared/collada/uri';
import { readMap, unquoted } from '../../../shared/formats/mtl';
import { UTF8 } from '../../../shared/xml/encoding';
import { piecesOf } from '../working/disk';
import { statsOf } from '../working/stamps';
import type { Linked } from './linked';

/** Exporters name other files before the first face. */
const HEAD_BYTES = 1 << 20;

// The first line may start with a byte-order mark.
const LIBRARY = /^((?:\xef\xbb\xbf)?[ \t]*mtllib[ \t]+)(.*?)(?=[ \t]*$)/gim;
const MAP = /^([ \t]*(?:map_\w+|bump|norm|disp|decal|refl)[ \t]+)(.*?)(?=[ \t]*$)/gim;
const TEXTURE_FILE = /^([ \t]*comment[ \t]+texturefile[ \t]+)(.*?)(?=[ \t]*$)/gim;

/** A name may hold spaces, or there may be several. */
export const objLinks = (file: string): Promise<Linked> =>
  statementLinks(file, LIBRARY, 'other', (rest) =>
    statsOf(join(dirname(file), unquoted(rest))) ? [unquoted(rest)] : rest.split(/(?<=\.mtl"?)\s+/i).map(unquoted),
  );

export const mtlLinks = (file: string): Promise<Linked> =>
  statementLinks(file, MAP, 'image', (rest) => [readMap(rest, '')?.path ?? ''].filter(Boolean));

export const plyLinks = (file: string): Promise<Linked> =>
  statementLinks(file, TEXTURE_FILE, 'image', (rest) => [rest].filter(Boolean));

async function statementLinks(
  file: string,
  statements: RegExp,
  kind: NamedFile['kind'],
  namesIn: (rest: string) => string[],
): Promise<Linked> {
  const head: Uint8Array[] = [];
  for await (const piece of piecesOf(file, 0, HEAD_BYTES)) head.push(piece);
  // One character for each byte, so that all else is written back as it was, whatever its encoding.
  const text = Buffer.concat(head).toString('latin1');
  const decoded = (bytes: string) => UTF8.decode(Buffer.from(bytes, 'latin1'));
  const names = [...text.matchAll(statements)].flatMap((match) => namesIn(decoded(match[2])));
  return {
    links: [...new Set(names)].map((written) => ({ written, kind })),
    base: file,
    async *rewritten(uris) {
      const respelt = text.replace(statements, (whole: string, keyword: string, rest: string) => {
        const changed = namesIn(decoded(rest)).filter((name) => uris.has(name));
        const respell = (line: string, name: string) => line.replace(name, () => percentDecode(uris.get(name)!));
        return changed.length
          ? keyword + Buffer.from(changed.reduce(respell, decoded(rest))).toString('latin1')
          : whole;
      });
      yield Buffer.from(respelt, 'latin1');
      yield* piecesOf(file, HEAD_BYTES);
    },
  };
}
