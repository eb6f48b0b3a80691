import { describe } from '../../../shared/collada/asset';
import { InputError, Refusal } from '../../../shared/errors';
import { hasColladaName } from '../../../shared/formats/extensions';
import { droppedRecords } from '../../../shared/ownership/dropped';
import { inList } from '../../../shared/ownership/question';
import { holdsWork } from '../../../shared/update/abridge';
import type { XmlDocument } from '../../../shared/xml/document';
import { hasCopy } from '../../files/saved-copies';
import { emptyDocument } from '../../files/versions';
import { openFile } from '../../workspace/loader';
import { Reader } from '../../workspace/reader';
import { SavedCopy } from '../../workspace/saved-copy';
import { skim } from '../links/skim';
import type { Pieces } from '../store/chunker';
import { contentOf, download } from '../store/download';
import { diskPath, type Desk } from '../working-folder';
import { piecesOf } from './disk';

/** A file that has lost ownership records which the library's revision has. */
export interface Loss {
  path: string;
  /** In words. */
  assets: string[];
  /** It has no records left, so an update from it as an export brings them back. */
  isOverwritten: boolean;
  /** It cannot be read at all, as when a save was cut short. */
  isUnreadable: boolean;
}

export class RecordsDropped extends Refusal {
  constructor(readonly losses: Loss[]) {
    super(losses.map(lossWords).join('\n'));
  }
}

function lossWords({ path, assets, isUnreadable }: Loss): string {
  if (isUnreadable) {
    return `${path} cannot be read, which drops the ownership records of ${inList(assets)}. "daedal validate" tells why.`;
  }
  return `${path} drops the ownership records of ${inList(assets)} without a transfer.`;
}

export async function documentIn(file: string, pieces: Pieces): Promise<XmlDocument | undefined> {
  const { bytes } = await skim(pieces);
  return new Reader().documentsIn(file, bytes).then(
    ([document]) => document,
    (error: unknown) => (error instanceof InputError ? undefined : Promise.reject(error)),
  );
}

/** Compares a local file with the revision that it is to follow, and prepares the update if an export overwrote it. */
export async function lossIn({ folder, library }: Desk, path: string, formerHash: string): Promise<Loss | undefined> {
  const file = diskPath(folder, path);
  const former = hasColladaName(path) && (await documentIn(file, download(library.db, formerHash)));
  if (!former || !holdsWork(former)) return undefined;
  const current = await documentIn(file, piecesOf(file));
  const dropped = droppedRecords(former, current ?? emptyDocument(file));
  if (!dropped.length) return undefined;
  const isOverwritten = current !== undefined && !holdsWork(current);
  // The update starts from what Daedal last saved here, and the work may have been done on another machine.
  if (isOverwritten && !hasCopy(file)) {
    const bytes = await contentOf(library.db, formerHash);
    await new SavedCopy((await openFile(file, bytes)).assets, file).keep(file, [bytes]);
  }
  const assets = dropped.map((each) => (each.parent ? `the ${describe(each)}` : 'the file'));
  return { path, assets, isOverwritten, isUnreadable: !current };
}
