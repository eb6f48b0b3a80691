import { Assets } from '../collada/assets';
import { frameOf } from '../collada/frame';
import { followFrame } from '../collada/metadata';
import { retarget } from '../collada/pointers';
import { bytesOf, concat, LESS } from '../xml/bytes';
import { setAttribute, type Steps } from '../xml/compose';
import { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { apply } from '../xml/primitives';
import { changedSide, mapThree, mapTrio, otherThan, SIDES, VERSIONS, type Three, type Version } from './trio';
import type { Unit, Units } from './units';

export function run(document: XmlDocument, steps: Steps): void {
  for (const primitive of steps) apply({ keys: document.keys, files: new Map() }, primitive);
}

/** A freshly read document in the encoding of another, and so with the other's XML declaration. */
export function inEncodingOf(model: XmlDocument, document: XmlDocument): XmlDocument {
  if (document.encoding.name === model.encoding.name) return document;
  const { source, start } = document.root;
  const pieces = [bytesOf(model.root.lead)];
  for (let at = start, end; at < source.length; at = end) {
    end = source.indexOf(LESS, at + (1 << 24));
    if (end < 0) end = source.length;
    pieces.push(model.encoding.encode(document.encoding.decode(source.subarray(at, end))));
  }
  return new XmlDocument(document.path, concat(model.encoding.write(pieces)));
}

/** The three versions in the encoding of the side that changed it. */
export function inOneEncoding(documents: Three<XmlDocument>): Three<XmlDocument> {
  const model = documents[changedSide(mapThree(documents, ({ encoding }) => encoding.name)) ?? 'ours'];
  return mapThree(documents, (document) => inEncodingOf(model, document));
}

/** An id that two sides gave to different things, and the one that theirs has instead. */
export interface Renaming {
  from: string;
  to: string;
}

export const renamingWords = ({ from, to }: Renaming): string =>
  `Both sides gave the id "${from}" to something new. Theirs is now "${to}".`;

/**
 * Renames ids, with all that points at them, until each means the same in all three versions: an id that one side
 * changed is changed in the others, and where two things would share one, the later or the outdated one gives way.
 */
export function agreeOnIds(units: Units): Renaming[] {
  const { documents } = units;
  const wishes = VERSIONS.flatMap((version) => wishesIn(units, version));
  const holders = new Map<string, Unit>();
  for (const { id, unit, isNew } of wishes) if (isNew && !holders.has(id)) holders.set(id, unit);
  const substitutes = new Map<Unit, Map<string, string>>();
  const given = new Set<string>();
  const isTaken = (id: string) => given.has(id) || VERSIONS.some((version) => documents[version].withId(id).length > 0);
  const renamings: Renaming[] = [];
  const renames = mapThree(documents, () => new Map<XmlElement, string>());
  for (const { version, element, id, unit, isNew } of wishes) {
    const own = substitutes.get(unit) ?? new Map<string, string>();
    if ((holders.get(id) ?? unit) !== unit && !own.has(id)) {
      let to = id;
      for (let serial = 2; isTaken(to); serial++) to = `${id}-${serial}`;
      given.add(to);
      substitutes.set(unit, own.set(id, to));
      if (isNew) renamings.push({ from: id, to });
    }
    const wanted = own.get(id) ?? id;
    if (wanted !== element.id) renames[version].set(element, wanted);
  }
  for (const version of VERSIONS)
    if (renames[version].size) run(documents[version], rename(documents[version], renames[version]));
  return renamings;
}

/** Ids that a version repeats within itself are left alone. */
function wishesIn(units: Units, version: Version) {
  const { documents } = units;
  return documents[version].root.subtree().flatMap((element) => {
    if (element.id === undefined) return [];
    const unit = units.of(element);
    const ids = mapTrio(unit, (each) => each.id);
    const changer = unit[version] === element && unit.ours && unit.theirs ? changedSide(ids) : undefined;
    const id = (changer && ids[changer]) ?? element.id;
    if (
      VERSIONS.some(
        (each) => documents[each].withId(id).length > 1 || documents[each].withId(element.id ?? '').length > 1,
      )
    )
      return [];
    const [before] = documents.base.withId(id);
    return { version, element, id, unit, isNew: !before || units.of(before) !== unit };
  });
}

function* rename(document: XmlDocument, ids: ReadonlyMap<XmlElement, string>): Steps {
  const assets = new Assets([document]);
  for (const element of document.root.subtree())
    yield* retarget(assets, element, ({ target }) => target && ids.get(target));
  for (const [element, id] of ids) yield* setAttribute(element, 'id', id);
}

/** A new `<asset>` repeats the file's unit and up axis, so it follows when the other side changes those. */
export function agreeOnFrame({ all, documents }: Units): void {
  const frames = mapThree(documents, ({ root }) => frameOf(root));
  for (const side of SIDES) {
    const [own, other] = [frames[side], frames[otherThan(side)]];
    const { meter, unit } = own.meter === frames.base.meter ? other : own;
    const { upAxis } = own.upAxis === frames.base.upAxis ? other : own;
    for (const { base, [side]: element } of all) {
      if (!element?.parent || !element.child('asset') || base?.child('asset')) continue;
      run(documents[side], followFrame(element, own, { meter, unit, upAxis }));
    }
  }
}
