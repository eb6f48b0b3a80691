import { frameOf } from '../collada/frame';
import { fileName, percentDecode, relativeUri } from '../collada/uri';
import type { Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { exporterOf, ownerOf, writtenOwner } from './owner';
import { originOf, recordedOrigin, setOrigin, type Origin } from './record';
import { DAEDAL } from './tools';
import { transfer, type Signature } from './transfer';

/**
 * Gives the copy of an asset from another file the owner that it had there, and an `<origin>` by which an update
 * from that file finds it. The copy must be in place. What is nested in it needs a stamp of its own.
 */
export function* stampOne(
  copy: XmlElement,
  original: XmlElement,
  signature: Signature,
  file = sourceLabel(copy.document, original.document),
): Steps {
  const owner = ownerOf(original);
  // COLLADA cannot say "no owner" inside a file that has one. What Daedal owns is as free to edit.
  if (ownerOf(copy) !== owner && (owner || ownerOf(copy) !== DAEDAL)) {
    yield* transfer(
      copy,
      { ...signature, tool: writtenOwner(original) ?? signature.tool },
      `Copied from ${fileName(original.document.path)}.`,
    );
  }
  if (!recordedOrigin(original)?.embedded) yield* setOrigin(copy, embeddedOrigin(copy, original, file));
}

/** How the origins in one document name another. */
export const sourceLabel = (into: XmlDocument, from: Pick<XmlDocument, 'path'>): string =>
  percentDecode(relativeUri(into.path, from.path));

export function embeddedOrigin(copy: XmlElement, original: XmlElement, file: string): Origin {
  const { meter, upAxis } = frameOf(original.document.root);
  const recorded = recordedOrigin(original);
  return {
    ...originOf(original),
    ...recorded,
    scene_of: undefined,
    file,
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
