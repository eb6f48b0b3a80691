import { isAsset, isLibrary } from '../collada/asset';
import { linkOf } from '../collada/links';
import { propertiesOf } from '../ownership/properties';
import { recordedOrigin } from '../ownership/record';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { isIdentical, sameAsset, substanceOf } from './equal';
import { contentOf } from './match-parts';
import { Pairing, type KeyOf } from './pairing';
import { lasting } from './serials';
import { unitsIn, unitsOf } from './unit-tree';

type Sign = KeyOf<XmlElement>;

const nameIn: Sign = (unit) => unit.attribute('name');

/** The kind and all of the signs, unless one is missing. */
const by =
  (...signs: Sign[]): Sign =>
  (unit) => {
    const values = signs.map((sign) => sign(unit));
    return values.every(Boolean) ? [unit.name, ...values].join('\0') : undefined;
  };

const id: Sign = (unit) => unit.id;
const lastingId: Sign = (unit) => lasting(unit.id);
const formerName: Sign = (unit) => recordedOrigin(unit)?.source_name ?? nameIn(unit);
const substance: Sign = (unit) => substanceOf(unit).map(contentOf).join('\0');
const childName: Sign = (unit) => unit.id ?? nameIn(unit);
const children: Sign = (unit) => unitsIn(unit).map(childName).join(' ');
const linksOf = (unit: XmlElement) => unit.children.flatMap((child) => linkOf(child) ?? []);
const links: Sign = (unit) => linksOf(unit).join(' ');
const everything: Sign = (unit) => [nameIn(unit), substance(unit), children(unit)].join('\0');
const numbers: Sign = (unit) =>
  [...propertiesOf(unit)].flatMap(([name, value]) => (name.includes('@') ? [] : value)).join();

const when =
  (test: (unit: XmlElement) => boolean): Sign =>
  (unit) =>
    test(unit) ? 'yes' : undefined;
const library = when(isLibrary);
const nameless = when((unit) => !nameIn(unit));
const mesh = when((unit) => unit.name === 'geometry');
/** An id that was chosen, and is gone, is a sign that its asset is gone. */
const loose = when((unit) => !lasting(unit.id));

/** Its id may be new, though the asset is not. A nested node with the same name is likelier to be in a copied branch. */
const reissued = when(({ id, parent }) => !!id && (!lasting(id) || parent?.name !== 'node'));

const areAlike = (a: XmlElement, b: XmlElement) => sameAsset(a, b) && children(a) === children(b);

/** The units of two versions of one document that stand for each other. */
export function matchUnits(a: XmlDocument, b: XmlDocument): Pairing<XmlElement> {
  const pairing = new Pairing<XmlElement>();
  const [as, bs] = [unitsOf(a), unitsOf(b)];
  const anywhere = (...signs: Sign[]) => signs.forEach((sign) => pairing.unique(as, bs, sign));
  const underEachParent = (match: (left: XmlElement[], right: XmlElement[]) => void) => {
    for (const parent of as) {
      const left = unitsIn(parent).filter((unit) => !pairing.forward.has(unit));
      if (left.length) match(left, unitsIn(pairing.forward.get(parent)));
    }
  };
  const bySureSigns = (left: XmlElement[], right: XmlElement[]) => {
    pairing.inOrder(left, right, by(id));
    pairing.inOrder(left, right, by(library));
    pairing.unique(left, right, by(nameIn));
    pairing.ends(left, right, (unit) => loose(unit) && `${unit.name} ${nameIn(unit)}`, areAlike);
    pairing.inOrder(left, right, by(loose, everything));
  };

  pairing.add(a.root, b.root);
  anywhere(by(lastingId), by(id, nameIn), by(reissued, nameIn));
  pairing.ends(as, bs, by(mesh, id), isIdentical);
  anywhere(by(mesh, loose, numbers));
  if ([...pairing.forward].some(([before, after]) => !lasting(before.id) && before.id !== after.id)) {
    underEachParent((left, right) => {
      pairing.inOrder(left, right, by(library));
      pairing.unique(left, right, by(loose, nameIn));
    });
    matchUsed(pairing, as);
  }
  anywhere(by(id));
  underEachParent(bySureSigns);
  // What is left may have moved, or been renamed.
  anywhere(by(loose, formerName), by(loose, everything));
  underEachParent((left, right) => {
    bySureSigns(left, right);
    pairing.unique(left, right, by(loose, children));
    pairing.inOrder(left, right, by(loose, nameIn, links));
    pairing.inOrder(left, right, by(loose, nameIn));
    pairing.unique(left, right, by(loose, substance));
    pairing.inOrder(left, right, by(loose, nameless, links));
    pairing.inOrder(left, right, by(loose, nameless));
  });
  return pairing;
}

/** After a renumbering, an unnamed asset is the one that its users' counterparts link to. */
function matchUsed(pairing: Pairing<XmlElement>, units: readonly XmlElement[]): void {
  const used = (unit: XmlElement) => linksOf(unit).flatMap((url) => unit.document.withId(url.slice(1)).filter(isAsset));
  for (const unit of units) {
    const counterpart = pairing.forward.get(unit);
    if (counterpart) pairing.inOrder(used(unit), used(counterpart), by(loose, nameless));
  }
}

/** Units that two sides have added are one only if nothing speaks against it. */
export function matchAddedUnits(
  as: readonly XmlElement[],
  bs: readonly XmlElement[],
  placeOf: Sign,
): Pairing<XmlElement> {
  const pairing = new Pairing<XmlElement>();
  pairing.inOrder(as, bs, by(library));
  pairing.inOrder(
    as,
    bs,
    by(id, (unit) => `named ${nameIn(unit)}`),
  );
  pairing.inOrder(
    as,
    bs,
    by(
      when((unit) => !unit.id),
      placeOf,
      everything,
    ),
  );
  return pairing;
}
