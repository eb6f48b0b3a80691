import { isAsset } from '../collada/asset';
import { followLink } from '../collada/paths';
import { ownerOf } from '../ownership/owner';
import {
  addToRecord,
  formersOf,
  NEW,
  originOf,
  originsOf,
  recordedOrigin,
  recordOf,
  removeEntries,
  setOrigin,
} from '../ownership/record';
import { embeddedOrigin, sourceLabel, stampOne } from '../ownership/stamp';
import type { Signature } from '../ownership/transfer';
import { setAttribute, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { tag } from '../xml/markup';

/** Whether the original was extracted from the very file that it now comes into. */
function isHomecoming(copy: XmlElement, original: XmlElement): boolean {
  const { embedded, file = '' } = recordedOrigin(original) ?? {};
  return !!embedded && followLink(original.document.path, encodeURI(file)) === copy.document.path;
}

/** As `stampOne`, but what comes home is the file's own again. */
export function* stampEmbedded(copy: XmlElement, original: XmlElement, signature: Signature, file: string): Steps {
  yield* stampOne(copy, original, signature, file);
  const origin = isHomecoming(copy, original) && recordOf(copy)?.child('origin');
  if (!origin) return;
  if (!origin.attribute('new') && !formersOf(copy).size && origin.attribute('tool') === ownerOf(copy))
    return yield* removeEntries([origin]);
  for (const name of ['embedded', 'meter', 'up_axis']) yield* setAttribute(origin, name, undefined);
}

/** An asset that several files had alike has an origin in each, so that an update of one can part them again. */
export function* recordSharing(twin: XmlElement, original: XmlElement, label: string): Steps {
  const origin = embeddedOrigin(twin, original, label);
  const known = originsOf(twin);
  if (isHomecoming(twin, original) || known.some(({ embedded, file }) => embedded && file === origin.file)) return;
  const origins = known.length ? [origin] : [originOf(twin), origin];
  yield* addToRecord(
    twin,
    origins.map((each) => tag('origin', each)),
  );
}

/** Names the files for the origins of one embedding. A file that has been embedded before is another source: `a.dae#2`. */
export function sourceLabels(into: XmlDocument): (original: XmlElement) => string {
  const origins = into.root.subtree().filter(isAsset).flatMap(originsOf);
  const taken = new Set(origins.map(({ embedded, file }) => embedded && file));
  return ({ document }) => {
    const first = sourceLabel(into, document);
    let label = first;
    for (let serial = 2; taken.has(label); serial++) label = `${first}#${serial}`;
    return label;
  };
}

/** An update puts the new nodes of a scene into the node that it has become. */
export const recordScene = (node: XmlElement, scene: XmlElement, file: string): Steps =>
  setOrigin(node, { ...NEW, scene_of: file, source_id: scene.id });
