import { isAsset } from '../collada/asset';
import { frameOf } from '../collada/frame';
import { fileName, percentDecode, relativeUri } from '../collada/uri';
import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { exporterOf, ownerOf, writtenOwner } from './owner';
import { originOf, recordedOrigin, setOrigin, type Origin } from './record';
import { DAEDAL } from './tools';
import { transfer, type Signature } from './transfer';

/**
 * Gives the copy of an asset from another file, and the nodes or animations nested in it, the owner that each had
 * there, and an `<origin>` by which an update from that file finds it. The copy must be in place and still nest
 * the same assets as the original; its ids may differ.
 */
export function* stampCopy(copy: XmlElement, original: XmlElement, signature: Signature): Steps {
  const copies = copy.subtree().filter(isAsset);
  const originals = original.subtree().filter(isAsset);
  // A scene goes first, because its nodes inherit its owner.
  for (const [at, each] of copies.entries()) yield* stampOne(each, originals[at], signature);
}

/** As `stampCopy`, without what is nested. */
export function* stampOne(copy: XmlElement, original: XmlElement, signature: Signature): Steps {
  const file = fileName(original.document.path);
  const owner = ownerOf(original);
  // COLLADA cannot say "no owner" inside a file that has one. What Daedal owns is as free to edit.
  if (ownerOf(copy) !== owner && (owner || ownerOf(copy) !== DAEDAL)) {
    yield* transfer(copy, { ...signature, tool: writtenOwner(original) ?? signature.tool }, `Copied from ${file}.`);
  }
  const recorded = recordedOrigin(original);
  if (recorded?.new || recorded?.embedded) return;
  yield* setOrigin(copy, embeddedOrigin(copy, original));
}

export function embeddedOrigin(copy: XmlElement, original: XmlElement): Origin {
  const { meter, upAxis } = frameOf(original.document.root);
  const recorded = recordedOrigin(original);
  return {
    ...((recorded?.new ? undefined : recorded) ?? originOf(original)),
    file: percentDecode(relativeUri(copy.document.path, original.document.path)),
    parent_id: copy.parent?.id,
    embedded: 'true',
    meter: String(meter),
    up_axis: upAxis,
    ...foreignExporter(copy, original),
  };
}

/** Transparency and skins are read by the quirks of their exporter, which must not change with the file. */
function foreignExporter(copy: XmlElement, original: XmlElement): Origin {
  const exporter = exporterOf(original.document);
  const hasQuirks = original.name === 'effect' || original.child('instance_controller');
  return hasQuirks && exporter !== exporterOf(copy.document) ? { exporter } : {};
}
