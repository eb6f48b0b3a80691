import { keyOf } from '../../../shared/library/paths';
import type { LibraryAsset } from '../../../shared/library/types';
import { checkedState, STATE_WORDS, stateNamed } from '../../../shared/library/workflow';
import { refuse } from '../../../shared/errors';
import { assetsById, assetsNamed } from '../../library/store/catalog';
import * as states from '../../library/workflow/states';
import type { Desk } from '../../library/working-folder';
import { answer, type Common } from '../command';
import { atDesk, idsNamed, pathsIn } from './here';

/** "ready for game", typed without quotation marks. */
const LONGEST_STATE = 3;

export const state = (words: string[], options: Common): Promise<void> =>
  atDesk([], async (desk) => {
    const { paths, wanted } = await parted(desk, words);
    const ids = await idsNamed(desk, pathsIn(desk.folder, paths));
    const changed = wanted ? await states.setState(desk.library, ids, wanted) : [];
    await report(desk, ids, changed, options);
  });

/** The last words are a state if they spell one. Any other last word must name something. */
async function parted({ library, folder }: Desk, words: string[]) {
  for (let at = Math.max(1, words.length - LONGEST_STATE); at < words.length; at++) {
    const wanted = stateNamed(words.slice(at).join(' '));
    if (wanted) return { paths: words.slice(0, at), wanted };
  }
  const last = words.at(-1)!;
  if (/^[\w -]+$/.test(last) && !(await assetsNamed(library.db, pathsIn(folder, [last])).catch(() => false))) {
    if (stateNamed(last)) refuse(`Name the files first: "daedal library state PATH... ${keyOf(last)}".`);
    if (words.length > 1) checkedState(last);
  }
  return { paths: words, wanted: undefined };
}

const branching =
  (change: typeof states.branch) =>
  (paths: string[], options: Common): Promise<void> =>
    atDesk(paths, async (desk, named) => {
      const ids = await idsNamed(desk, named);
      await report(desk, ids, await change(desk.library, ids), options);
    });

export const branch = branching(states.branch);
export const unbranch = branching(states.unbranch);

async function report({ library }: Desk, ids: number[], changed: LibraryAsset[], options: Common) {
  const changedIds = new Set(changed.map(({ id }) => id));
  const assets = (await assetsById(library.db, ids)).sort((a, b) => (a.path < b.path ? -1 : 1));
  for (const { id, path, state, revision, released } of assets) {
    const kept = released === null ? '' : `, branched: the game keeps revision ${released}`;
    answer(options, {
      json: { path, state, revision, released, changed: changedIds.has(id) },
      text: `${path}: ${STATE_WORDS[state]}, revision ${revision}${kept}`,
    });
  }
}
