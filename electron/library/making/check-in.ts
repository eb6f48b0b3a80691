import { messageOf } from '../../../shared/errors';
import { DEFAULT_PLATFORM } from '../../../shared/library/making';
import { explained } from '../database/failures';
import type { Library } from '../library';
import { Stage, type Watcher } from '../progress';
import { assetTypes } from './asset-types';
import { withMaker, type Outcome } from './maker';
import { Ordering } from './orders';
import { Sources } from './sources';
import { survey } from './survey';

const MOST_WARNINGS = 3;
const MOST_NOTES = 40;
const LATER = '"daedal library reprocess" or the next build does the rest.';

/** Validates the assets' latest revisions, and makes their thumbnails and in-game versions. It never rejects. Gives notes. */
export async function processAssets(library: Library, ids: readonly number[], watcher?: Watcher): Promise<string[]> {
  try {
    const sources = new Sources(library.db, 'latest');
    await sources.load(ids);
    const ordering = new Ordering(sources, await assetTypes(library.db), DEFAULT_PLATFORM);
    const orders = ids.flatMap((id) => sources.get(id) ?? []).map((source) => ordering.orderFor(source));
    const standings = await survey(library.db, orders);
    const outcomes = await Stage.run(watcher, 'Making thumbnails and in-game versions', standings.length, (stage) =>
      withMaker(library, (maker) => maker.make(standings, () => stage.done++, watcher?.signal)),
    );
    const notes = outcomes.filter(({ error }) => !error).flatMap(notesOn);
    const more = notes.length > MOST_NOTES ? [`And ${notes.length - MOST_NOTES} more notes.`] : [];
    return [...notes.slice(0, MOST_NOTES), ...more, ...outcomes.filter(({ error }) => error).flatMap(notesOn)];
  } catch (error) {
    return [`Not all of the files were processed. ${messageOf(explained(error))} ${LATER}`];
  }
}

function notesOn({ order, error, isFault, facts, notes }: Outcome): string[] {
  const { path } = order.source.asset;
  if (isFault) return [`${path} was not processed. ${error} ${LATER}`];
  if (error) return [`${path} is broken, so builds keep its last good revision, if it has one. ${error}`];
  const warnings = (facts?.diagnostics ?? []).filter(({ severity }) => severity !== 'info');
  const more = warnings.length > MOST_WARNINGS ? [`"daedal validate" lists more.`] : [];
  return [
    ...warnings
      .slice(0, MOST_WARNINGS)
      .map(({ file, line, severity, message }) => `${file}${line ? `:${line}` : ''}: ${severity}: ${message}`),
    ...[...more, ...notes].map((note) => `${path}: ${note}`),
  ];
}
