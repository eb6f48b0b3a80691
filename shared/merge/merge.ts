import { nameOf } from '../collada/asset';
import { originOf, recordedOrigin, recordOf } from '../ownership/record';
import { concat } from '../xml/bytes';
import { remove, type Steps } from '../xml/compose';
import { XmlDocument } from '../xml/document';
import { Conflicts, type Choose, type Conflict } from './conflict';
import { ancestorsOf, branchOf, Hierarchy } from './hierarchy';
import { brokenLinks, linksAtRisk, type Link } from './links';
import { instanceLoop } from './loop';
import { matchUnits } from './match-units';
import { agreeOnFrame, agreeOnIds, inOneEncoding, run, type Renaming } from './prepare';
import { anyOf, otherThan, SIDES, type Side, type Three } from './trio';
import { Units, type Unit } from './units';
import { subjectOf, subjectWords } from './words';
import { Writer } from './writer';

export interface Merged {
  document: XmlDocument;
  conflicts: Conflict[];
  renamed: Renaming[];
}

/** A three-way merge. It changes the documents that it is given, so they must be freshly read and its own. */
export class Merge {
  private readonly units: Units;
  private readonly renamed: Renaming[];
  private readonly links: Link[];

  constructor(documents: Three<XmlDocument>) {
    this.units = new Units(inOneEncoding(documents));
    this.renamed = agreeOnIds(this.units);
    agreeOnFrame(this.units);
    this.links = linksAtRisk(this.units);
  }

  /** A choice can bring other conflicts to light, or make them moot. */
  result(choose: Choose = () => 'ours'): Merged {
    const { units, renamed } = this;
    const { path, encoding } = units.documents.ours;
    const forced = new Map<Unit, Side>();
    const ofLinks = new Conflicts(choose, units.documents.ours);
    const mended = new Set<Link>();
    const ofUnits = new Map<string, Conflict>();
    for (;;) {
      const conflicts = new Conflicts(choose, units.documents.ours);
      const hierarchy = new Hierarchy(units, conflicts, forced);
      const bytes = new Writer(units, hierarchy, conflicts).write();
      const document = new XmlDocument(path, concat(encoding.write([bytes])));
      // A conflict that led to a broken link stays on the list, so that its choice can be changed.
      for (const conflict of conflicts.found) ofUnits.set(conflict.key, conflict);
      const broken = brokenLinks(this.links, units, document).filter((link) => !mended.has(link));
      for (const link of broken) {
        mended.add(link);
        this.mend(link, hierarchy, forced, ofLinks);
      }
      if (broken.length || this.breakLoop(document, forced, ofLinks)) continue;
      run(document, forgetDeletions(document, hierarchy));
      for (const conflict of ofLinks.found) if (!ofUnits.has(conflict.key)) ofUnits.set(conflict.key, conflict);
      return { document, conflicts: [...ofUnits.values()], renamed };
    }
  }

  /** The nodes of a loop that neither side has become as one side has them. True if there was one to break. */
  private breakLoop(merged: XmlDocument, forced: Map<Unit, Side>, conflicts: Conflicts): boolean {
    const { units } = this;
    const loop = instanceLoop(merged);
    if (!loop || SIDES.some((side) => instanceLoop(units.documents[side]))) return false;
    const [inOurs, inTheirs] = SIDES.map((side) => matchUnits(merged, units.documents[side]).forward);
    const members = loop.flatMap((node) => inOurs.get(node) ?? inTheirs.get(node) ?? []).map((node) => units.of(node));
    if (members.every((unit) => forced.get(unit) === 'ours')) return false;
    const names = loop.map(nameOf).join(', ');
    const choice = conflicts.settle(members[0], 'loop', {
      property: 'instances',
      ours: `nested ${names} one way`,
      theirs: 'nested them the other way',
    });
    const winner =
      members.every((unit) => forced.has(unit)) || members.some((unit) => forced.get(unit) === 'ours')
        ? 'ours'
        : choice;
    for (const unit of members) forced.set(unit, winner);
    return true;
  }

  /** Either the target comes back, or the link goes. What follows from a settled conflict is no new one. */
  private mend({ side, user, used }: Link, hierarchy: Hierarchy, forced: Map<Unit, Side>, conflicts: Conflicts): void {
    const other = otherThan(side);
    const isGone = !used[other];
    const isUserKept = hierarchy.forced.get(user) === side && isGone && !hierarchy.forced.has(used);
    const isUserNew = !user.base && !user[other] && hierarchy.forced.get(used) === other && !hierarchy.forced.has(user);
    const words = {
      [side]: `uses it in ${subjectWords(subjectOf(anyOf(user)))}`,
      [other]: isGone ? 'deleted it' : 'removed the part of it that is used',
    } as Record<Side, string>;
    const winner = isUserKept ? side : isUserNew ? other : conflicts.settle(used, 'used', words);
    for (const unit of branchOf(this.units, winner === side ? used : user, side)) forced.set(unit, winner);
    for (const unit of winner === side ? ancestorsOf(this.units, used, side) : [])
      if (!unit[other]) forced.set(unit, side);
  }
}

/** An asset that a conflict has kept must not be on record as deleted, or the next update would drop it. */
function* forgetDeletions({ root }: XmlDocument, { forced }: Hierarchy): Steps {
  const signature = (kind: unknown, id: unknown, name: unknown) => [kind, id, name].join('\0');
  const kept = new Set(
    [...forced].flatMap(([unit, side]) => {
      if (!unit.base || !unit[side] || unit[otherThan(side)]) return [];
      const { source_id: id, source_name: name } = recordedOrigin(unit.base) ?? originOf(unit.base);
      return signature(unit.base.name, id, name);
    }),
  );
  for (const entry of recordOf(root)?.all('deleted') ?? []) {
    if (kept.has(signature(entry.attribute('kind'), entry.attribute('source_id'), entry.attribute('source_name'))))
      yield* remove(entry);
  }
}
