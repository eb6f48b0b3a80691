import * as v from 'valibot';
import { linkBase } from '../collada/paths';
import { fileName, relativeUri } from '../collada/uri';
import { carried, carriedUri, putCarried } from '../references/carry';
import { renameFiles } from '../references/relink';
import { editType, key } from './edit';

/** Points references at other files. `document` is the key of the root of the document that names one. */
export const relink = editType({
  fields: { links: v.array(v.object({ document: key, written: v.string(), path: v.string() })), carried },
  ownership: 'managed',
  namesPaths: true,
  label: (_, { links }) => `Relink ${links.length === 1 ? fileName(links[0].path) : `${links.length} Files`}`,
  *steps({ assets }, edit) {
    yield* putCarried(edit.carried);
    for (const document of assets.own) {
      const uris = new Map<string, string>();
      for (const { document: root, written, path } of edit.links) {
        const uri = carriedUri(document, edit.carried, path) ?? relativeUri(linkBase(document), path);
        if (root === document.root.key) uris.set(written, uri);
      }
      yield* renameFiles(assets, document.root.subtree(), uris);
    }
  },
});
