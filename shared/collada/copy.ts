import { copyTo, setAttribute, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { inBulk } from '../xml/primitives';
import { isAsset } from './asset';
import type { Assets, Reference } from './assets';
import { ensure, placeFor } from './insert';
import { linkBase, rebased } from './paths';
import { pointersIn, respell, type Pointer } from './pointers';
import { versionOf } from './root';
import { fragmentUri, relativeUri } from './uri';
import { checkConvertible, convertVersion } from './versions';

export interface CopyOptions {
  /** Elements of the source that the document has already. Pointers at them go to the counterpart, or to its copy. */
  counterparts?: ReadonlyMap<XmlElement | undefined, XmlElement>;
  /** Where a copy goes instead of the end of its library, and under which tag. Asked just before it is inserted. */
  place?(original: XmlElement): { parent: XmlElement; index?: number; name?: string } | undefined;
  /** The id that an element's copy should have, if not its own. It is still renamed if that one is taken. */
  idFor?(original: XmlElement): string | undefined;
  /** How the document is to name a file, if not by its present path. */
  uriFor?(reference: Reference): string | undefined;
}

/**
 * Copies library items and nodes, none inside another, into a document, and maps every element under them to its
 * copy. Clashing ids are renamed, pointers follow, and paths are rebased. A URL to what is neither copied nor has a
 * counterpart leads back to the source file. Owners are the caller's concern, and so are units and up axes: no number
 * is converted.
 *
 * Between 1.4 and 1.5 it converts images, surfaces, samplers, capsules and metadata; in those, the map may hold
 * elements that are gone. What has no equal in the other version, such as a shader profile, B-rep or kinematics, is
 * refused with a `UserError` before anything changes.
 */
export function* copyAssets(
  from: Assets,
  originals: readonly XmlElement[],
  into: XmlDocument,
  options: CopyOptions = {},
): Steps<Map<XmlElement, XmlElement>> {
  const foreign = originals.filter(({ document }) => versionOf(document) !== versionOf(into));
  for (const original of foreign) checkConvertible(original);
  const elements = originals.flatMap((original) => original.subtree());
  // They are read first, because the source may be the very document that is about to change.
  const pointers = elements.map((element) => pointersIn(from, element));
  const ids = idsForCopies(elements, into, options.idFor);
  const copies = new Map<XmlElement, XmlElement>();
  function* copyAll(): Steps {
    for (const original of originals) {
      const { parent, index, name } = options.place?.(original) ?? (yield* endOfLibrary(into, original));
      const copy = yield* copyTo(parent, index ?? placeFor(parent, name ?? original.name), original, name);
      const parts = copy.subtree();
      for (const [at, part] of original.subtree().entries()) {
        copies.set(part, parts[at]);
        if (ids.get(part) !== part.id) yield* setAttribute(parts[at], 'id', ids.get(part));
      }
    }
  }
  yield* inBulk(copyAll());
  const base = linkBase(into);

  function spelling({ element, form, written, file, id, target }: Pointer): string {
    const counterpart = options.counterparts?.get(target);
    const here = target && (copies.get(target) ?? (counterpart && (copies.get(counterpart) ?? counterpart)));
    const there = here ?? target;
    if (form === 'id') return here?.id ?? written;
    if (there?.document.path === into.path) return !file && there.id === id ? written : fragmentUri(there.id ?? '');
    if (there && (here || !file)) return relativeUri(base, there.document.path) + fragmentUri(there.id ?? '');
    // A link that led nowhere must not catch whatever has that id here.
    if (!file) return id && into.withId(id).length ? fragmentUri(`${id}-missing`) : written;
    const reference = from.reference(element.document, file);
    const uri =
      (reference && options.uriFor?.(reference)) ?? rebased(element.document, reference ?? { written: file }, base);
    return uri + written.slice(file.length);
  }

  for (const [at, element] of elements.entries()) {
    const changes = pointers[at].map((pointer) => [pointer, spelling(pointer)] as const);
    if (changes.length) yield* respell(copies.get(element) ?? element, changes);
  }
  for (const original of foreign) yield* convertVersion(copies.get(original) ?? original, versionOf(original.document));
  return copies;
}

/** For each element with an id, one that is free in the document. An id that does not clash stays. */
export function idsForCopies(
  elements: readonly XmlElement[],
  into: XmlDocument,
  idFor?: CopyOptions['idFor'],
): Map<XmlElement, string> {
  const ids = new Map<XmlElement, string>();
  const taken = new Set<string>();
  const isFree = (id: string) => !taken.has(id) && !into.withId(id).length;
  const clashing: [XmlElement, string][] = [];
  for (const element of elements) {
    const wish = idFor?.(element) ?? element.id;
    if (wish === undefined) continue;
    if (isFree(wish)) ids.set(element, wish);
    else clashing.push([element, wish]);
    taken.add(wish);
  }
  const serials = new Map<string, number>();
  for (const [element, wish] of clashing) {
    let serial = serials.get(wish) ?? 2;
    while (!isFree(`${wish}-${serial}`)) serial++;
    serials.set(wish, serial);
    taken.add(`${wish}-${serial}`);
    ids.set(element, `${wish}-${serial}`);
  }
  return ids;
}

export function* endOfLibrary(
  { root }: XmlDocument,
  { name }: { name: string },
): Steps<{ parent: XmlElement; index: number; name?: string }> {
  const parent = yield* ensure(root, `library_${name.replace(/y$/, 'ie')}s`);
  const last = parent.children.findLastIndex(isAsset);
  return { parent, index: last < 0 ? placeFor(parent, name) : last + 1 };
}
