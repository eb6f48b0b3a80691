import { isLibrary } from '../collada/asset';
import { Assets } from '../collada/assets';
import { partsOf, pointersIn } from '../collada/pointers';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { isIdentical } from './equal';
import { matchUnits } from './match-units';
import { otherThan, SIDES, type Side } from './trio';
import type { Unit, Units } from './units';

/** A link that one side has and the other has not. */
export interface Link {
  side: Side;
  user: Unit;
  used: Unit;
  element: XmlElement;
  attribute?: string;
  written: string;
  /** What must be there: the id, and under it the sid. */
  id: string;
  sid?: string;
}

const valueAt = (element: XmlElement, attribute?: string) => (attribute ? element.attribute(attribute) : element.text);

const hasSid = (scope: XmlElement, sid: string) => scope.subtree().some((each) => each.attribute('sid') === sid);

const wordsIn = (element: XmlElement, attribute?: string) => valueAt(element, attribute)?.split(/\s+/) ?? [];

function holds(unit: XmlElement | undefined, { element, attribute, written }: Link): boolean {
  const isIt = (part: XmlElement) => valueAt(part, attribute) === written || wordsIn(part, attribute).includes(written);
  return !!unit && partsOf(unit).some((part) => part.name === element.name && isIt(part));
}

/** Where an effect names one of its own parameters. */
const PARAMETERS = new Map<string, string | undefined>([
  ['texture', 'texture'],
  ['param', 'ref'],
  ['source', undefined],
]);

/** The links within the file from the units in which the sides differ. Only these can break by merging. */
export function linksAtRisk(units: Units): Link[] {
  return SIDES.flatMap((side) => {
    const assets = new Assets([units.documents[side]]);
    return units.all.flatMap((user) => {
      const [own, other] = [user[side], user[otherThan(side)]];
      if (!own || isLibrary(own) || (other && isIdentical(own, other))) return [];
      return partsOf(own).flatMap((element) => {
        const links = pointersIn(assets, element).flatMap(({ attribute, start, written, target }): Link[] => {
          if (!target?.id) return [];
          const [rest, step] =
            /^(?:\/([^\s/.(]+))?\S*/.exec(valueAt(element, attribute)?.slice(start + written.length) ?? '') ?? [];
          const sid = step && hasSid(target, step) ? step : undefined;
          return [
            { side, user, used: units.of(target), element, attribute, written: written + rest, id: target.id, sid },
          ];
        });
        if (own.name !== 'effect' || !own.id || !PARAMETERS.has(element.name)) return links;
        const attribute = PARAMETERS.get(element.name);
        const sid = valueAt(element, attribute);
        if (sid && hasSid(own, sid))
          links.push({ side, user, used: user, element, attribute, written: sid, id: own.id, sid });
        return links;
      });
    });
  });
}

/** Those that the merged file holds, and that lead nowhere in it. One that a side left so itself is its own affair. */
export function brokenLinks(links: readonly Link[], units: Units, merged: XmlDocument): Link[] {
  const leadsOn = ({ id, sid }: Link) => merged.withId(id).some((target) => !sid || hasSid(target, sid));
  const lost = links.filter((link) => !leadsOn(link) && !holds(link.user[otherThan(link.side)], link));
  return SIDES.flatMap((side) => {
    const own = lost.filter((link) => link.side === side);
    const inMerged = own.length ? matchUnits(units.documents[side], merged).forward : undefined;
    return own.filter((link) => holds(inMerged?.get(link.user[side] as XmlElement), link));
  });
}
