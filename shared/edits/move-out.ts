import * as v from 'valibot';
import { fileName } from '../collada/uri';
import { planMove, referToMoved } from '../references/move-out';
import { editType, key } from './edit';

/** Replaces assets that have been extracted to `path` by references. `ids` are those that differ there. */
export const moveOut = editType({
  fields: { chosen: v.array(key), path: v.string(), ids: v.array(v.tuple([key, v.string()])) },
  ownership: 'managed',
  namesPaths: true,
  label: (_, { path }) => `Move to ${fileName(path)}`,
  *steps({ assets }, edit) {
    const ids = new Map(edit.ids);
    const plan = planMove(
      assets,
      edit.chosen.map((each) => assets.element(each)),
    );
    yield* referToMoved(plan, edit.path, ({ key, id }) => ids.get(key) ?? id);
  },
});
