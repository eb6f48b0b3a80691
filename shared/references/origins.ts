import { followLink } from '../collada/paths';
import { ownerOf } from '../ownership/owner';
import {
  addToRecord,
  formersOf,
  originOf,
  originsOf,
  recordedOrigin,
  recordOf,
  removeEntries,
} from '../ownership/record';
import { embeddedOrigin, stampOne } from '../ownership/stamp';
import type { Signature } from '../ownership/transfer';
import { setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag } from '../xml/markup';

/** Whether the original was extracted from the very file that it now comes into. */
function isHomecoming(copy: XmlElement, original: XmlElement): boolean {
  const { embedded, file = '' } = recordedOrigin(original) ?? {};
  return !!embedded && followLink(original.document.path, encodeURI(file)) === copy.document.path;
}

/** As `stampOne`, but what comes home is the file's own again. */
export function* stampEmbedded(copy: XmlElement, original: XmlElement, signature: Signature): Steps {
  yield* stampOne(copy, original, signature);
  const origin = isHomecoming(copy, original) && recordOf(copy)?.child('origin');
  if (!origin) return;
  if (!formersOf(copy).size && origin.attribute('tool') === ownerOf(copy)) return yield* removeEntries([origin]);
  for (const name of ['embedded', 'meter', 'up_axis']) yield* setAttribute(origin, name, undefined);
}

/** An asset that several files had alike has an origin in each, so that an update of one can part them again. */
export function* recordSharing(twin: XmlElement, original: XmlElement): Steps {
  const origin = embeddedOrigin(twin, original);
  const known = originsOf(twin);
  if (isHomecoming(twin, original) || known.some(({ embedded, file }) => embedded && file === origin.file)) return;
  const origins = known.length ? [origin] : [originOf(twin), origin];
  yield* addToRecord(
    twin,
    origins.map((each) => tag('origin', each)),
  );
}
