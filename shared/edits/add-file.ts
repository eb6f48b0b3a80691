import * as v from 'valibot';
import { linkBase } from '../collada/paths';
import { fileName, fragmentUri, relativeUri } from '../collada/uri';
import { UserError } from '../errors';
import { carried, carriedUri, putCarried } from '../references/carry';
import { Embedding } from '../references/embed';
import { planImport } from '../references/embed-plan';
import { markCreated } from '../references/nodes';
import { addFileNode, instanceTag, shownBy } from '../references/place-file';
import { editType, sourceAt, type EditContext } from './edit';

function opened(context: EditContext, path: string) {
  const source = sourceAt(context, path);
  return { source, shown: shownBy(source, source.main) };
}

/** Shows another file in the scene, by reference. */
export const addReference = editType({
  fields: { source: v.string() },
  label: (_, { source }) => `Add ${fileName(source)}`,
  *steps(context, { source: path }) {
    const { assets } = context;
    const { source, shown } = opened(context, path);
    if (!shown.length) throw new UserError(`${fileName(path)} has no scene, node or mesh to show. Import it instead.`);
    if (source.documents.some((document) => document.path === assets.main.path)) {
      throw new UserError(
        `${fileName(path)} ${source.main.path === assets.main.path ? 'is' : 'references'} this very file, which cannot hold itself.`,
      );
    }
    // A scene is named by its file alone, which still holds when the next export renumbers every id.
    const file = relativeUri(linkBase(assets.main), path);
    const instances = shown.map((item) =>
      instanceTag(item, file + (item.name === 'visual_scene' ? '' : fragmentUri(item.id ?? ''))),
    );
    yield* addFileNode(assets, path, instances);
  },
});

/** As `addReference` and `embed` in one. */
export const importFile = editType({
  fields: { source: v.string(), carried },
  ownership: 'managed',
  namesPaths: true,
  label: (_, { source }) => `Import ${fileName(source)}`,
  *steps(context, edit) {
    const { assets, signature } = context;
    const { source, shown } = opened(context, edit.source);
    const plan = planImport(assets, source);
    const instances = shown.map((item) => instanceTag(item, ''));
    const node = shown.length ? yield* addFileNode(assets, edit.source, instances) : undefined;
    const placeholders = node?.children.map((instance, at) => [instance, shown[at]] as const);
    if (node) yield* markCreated(node, signature);
    yield* putCarried(edit.carried);
    yield* new Embedding(assets, plan, signature, placeholders).steps(({ path }) =>
      carriedUri(assets.main, edit.carried, path),
    );
  },
});
