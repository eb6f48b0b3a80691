import { Assets } from '../../../shared/collada/assets';
import { linkBase } from '../../../shared/collada/paths';
import { renameFiles } from '../../../shared/references/relink';
import { setAttribute } from '../../../shared/xml/compose';
import { apply } from '../../../shared/xml/primitives';
import { documentOf } from '../../files/versions';
import { piecesOf } from '../working/disk';
import type { Linked } from './linked';
import { filledIn, skim } from './skim';

export async function colladaLinks(file: string): Promise<Linked> {
  const { bytes, marks } = await skim(piecesOf(file));
  const document = documentOf({ path: file, bytes });
  const assets = new Assets([document]);
  const named = document.elements.flatMap((element) => assets.filesNamedBy(element));
  return {
    links: [...new Map(named.map((link) => [link.written, link])).values()],
    base: linkBase(document),
    rewritten(uris) {
      for (const primitive of renameFiles(assets, document.elements, uris)) apply(assets, primitive);
      if (linkBase(document) !== file) {
        for (const primitive of setAttribute(document.root, 'xml:base', undefined)) apply(assets, primitive);
      }
      return filledIn({ bytes: Buffer.concat(document.pieces()), marks }, (start, end) => piecesOf(file, start, end));
    },
  };
}
