import { isLibrary } from '../collada/asset';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { matchAddedUnits, matchUnits } from './match-units';
import { unitsOf } from './unit-tree';
import { mapThree, triosOf, type Three, type Trio, type Version } from './trio';

/** The root, a library or an asset, in each version that has it. */
export type Unit = Trio<XmlElement>;

/** The three documents of a merge, with their units matched. */
export class Units {
  /** Those of the base first, with parents before their children. */
  readonly all: Unit[];
  private readonly byElement: Map<XmlElement, Unit>;

  constructor(readonly documents: Three<XmlDocument>) {
    this.byElement = triosOf(
      mapThree(documents, unitsOf),
      (side) => matchUnits(documents.base, documents[side]),
      (ours, theirs, known) =>
        matchAddedUnits(ours, theirs, ({ parent }) => String((parent && known.get(parent)?.base?.key) ?? parent?.id)),
    );
    this.all = [...new Set(this.byElement.values())];
  }

  /** The unit that the element is or lies in. */
  of(element: XmlElement): Unit {
    return this.byElement.get(element) ?? this.of(element.parent ?? element.document.root);
  }

  parentIn(version: Version, unit: Unit): Unit | undefined {
    const parent = unit[version]?.parent;
    return parent && this.of(parent);
  }

  /** Going from one library to another is no move. */
  isMoved(version: Version, unit: Unit): boolean {
    const [from, to] = [unit.base?.parent, unit[version]?.parent];
    return !!from && !!to && this.of(from) !== this.of(to) && !(isLibrary(from) && isLibrary(to));
  }
}
