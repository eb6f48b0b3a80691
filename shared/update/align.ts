import { assetOf } from '../collada/asset';
import type { Assets, Reference } from '../collada/assets';
import { followLink, linkBase, rebased } from '../collada/paths';
import { partsOf, pointersIn, respell, type Pointer } from '../collada/pointers';
import { isTransform } from '../collada/stack';
import { fileName, fragmentUri } from '../collada/uri';
import { carriedUri, type Carried } from '../references/carry';
import { setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import type { Item, Side } from './item';
import { isSerial } from './names';

/**
 * Respells the export, in memory, in the file's terms: its ids, serial sids and paths. The file keeps its own,
 * so links to it hold, and from here on the two compare and copy as they are written.
 */
export function* align(here: Side, there: Side, carried: Carried): Steps {
  const ids = idsHere(there, here.assets.main);
  for (const element of ids.size ? there.assets.main.root.subtree() : []) {
    if (element.name === 'node' || isTransform(element.name)) continue;
    const changes = pointersIn(there.assets, element).flatMap((pointer) => {
      const id = pointer.target && ids.get(pointer.target);
      return id === undefined ? [] : [[pointer, withId(pointer, id)] as const];
    });
    yield* respell(element, changes);
  }
  for (const [element, id] of ids) yield* setAttribute(element, 'id', id);
  for (const item of there.items) {
    if (item.kind === 'effect' && item.twin) yield* alignSids(item.element, item.twin.element);
    yield* alignPaths(item, here.assets, carried);
  }
}

/** An exporter that escapes nothing, or leaves out the "#", did so in the file too. */
const withId = ({ written }: Pointer, id: string) =>
  written.slice(0, written.indexOf('#') + 1) + (written.includes('%') ? fragmentUri(id).slice(1) : id);

/** For each of the export's elements whose id must change, the one that it has in the file, or a free one. */
function idsHere(there: Side, into: XmlDocument): Map<XmlElement, string> {
  const ids = new Map<XmlElement, string>();
  for (const { element, twin } of there.items) {
    if (twin?.isDeleted && twin.id && !into.withId(twin.id).length) ids.set(element, twin.id);
    if (!twin || twin.isDeleted) continue;
    if (twin.element.id !== undefined) ids.set(element, twin.element.id);
    for (const [part, id] of innerIds(element, twin.element)) ids.set(part, id);
  }
  const given = new Set(ids.values());
  const isTaken = (id: string) => given.has(id) || into.withId(id).length > 0;
  for (const element of there.assets.main.root.subtree()) {
    const { id } = element;
    if (id === undefined || ids.has(element) || !isTaken(id) || !assetOf(element)) continue;
    let serial = 2;
    while (isTaken(`${id}-${serial}`) || element.document.withId(`${id}-${serial}`).length) serial++;
    ids.set(element, `${id}-${serial}`);
    given.add(`${id}-${serial}`);
  }
  return new Map([...ids].filter(([element, id]) => element.id !== id));
}

/** Sources and the like: by their ids where those say something, else in their order. */
function* innerIds(asset: XmlElement, twin: XmlElement): Iterable<[XmlElement, string]> {
  const [theirs, mine] = [asset, twin].map((each) => partsOf(each).filter((part) => part !== each && part.id));
  const byId = new Map(mine.map((part) => [`${part.name} ${part.id}`, part]));
  const namesake = ({ name, id = '' }: XmlElement) => (isSerial(id) ? undefined : byId.get(`${name} ${id}`));
  const taken = new Set(theirs.flatMap((part) => namesake(part) ?? []));
  const left = mine.filter((part) => !taken.has(part));
  for (const part of theirs) {
    const at = namesake(part) ? -1 : left.findIndex(({ name }) => name === part.name);
    const id = (at < 0 ? namesake(part) : left.splice(at, 1)[0])?.id;
    if (id) yield [part, id];
  }
}

/** SketchUp numbers an effect's parameters along with its ids. */
function* alignSids(effect: XmlElement, twin: XmlElement): Steps {
  const [theirs, mine] = [effect, twin].map((each) =>
    partsOf(each).flatMap((part) => (part.name === 'newparam' && part.attribute('sid')) || []),
  );
  if (theirs.length !== mine.length || new Set(mine).size < mine.length) return;
  if (theirs.some((sid, at) => sid !== mine[at] && !isSerial(sid))) return;
  const sidHere = (sid = '') => mine[theirs.indexOf(sid)] ?? sid;
  for (const part of partsOf(effect)) {
    const attribute = { newparam: 'sid', texture: 'texture', param: 'ref' }[part.name];
    const old = attribute && part.attribute(attribute);
    if (attribute && old) yield* setAttribute(part, attribute, sidHere(old));
    else if (part.name === 'source') yield* setText(part, sidHere(part.text));
  }
}

function* alignPaths({ element, twin, side }: Item, into: Assets, carried: Carried): Steps {
  const outward = (assets: Assets, part: XmlElement) =>
    assets.filesNamedBy(part).length ? pointersIn(assets, part).filter(({ file }) => file) : [];
  for (const part of partsOf(element)) {
    const pointers = outward(side.assets, part);
    if (!pointers.length) continue;
    const known = twin ? partsOf(twin.element).flatMap((each) => outward(into, each)) : [];
    const spelling = ({ file = '', written }: Pointer) =>
      (carriedUri(into.main, carried, side.assets.reference(element.document, file)?.path) ??
        pathHere(side.assets, file, into, known)) + written.slice(file.length);
    yield* respell(
      part,
      pointers.map((pointer) => [pointer, spelling(pointer)]),
    );
  }
}

/** The file's spelling stays if it leads to the same file, or if the export has come without that file. */
function pathHere(from: Assets, written: string, into: Assets, known: Pointer[]): string {
  const base = linkBase(into.main);
  const reference: Omit<Reference, 'kind'> = from.reference(from.main, written) ?? { written };
  const stated = followLink(linkBase(from.main), written);
  const same = known.find(({ file = '' }) => {
    if (file === written || followLink(base, file) === stated) return true;
    if (!reference.path) return fileName(followLink(base, file)) === fileName(stated);
    return into.reference(into.main, file)?.path === reference.path;
  });
  return same?.file ?? (reference.path ? rebased(from.main, reference, base) : written);
}
