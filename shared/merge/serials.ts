import { partsOf } from '../collada/pointers';
import type { XmlElement } from '../xml/element';
import type { Likeness } from './equal';

/** SketchUp numbers its ids and sids afresh on every export. */
const SERIAL = /^#?(ID\d+)$/;

/** The id, unless it is a serial number. */
export const lasting = (id: string | undefined): string | undefined => (SERIAL.test(id ?? '') ? undefined : id);

/** Where matched units have been renumbered, a serial number means a place in one of them. */
export function serialMeaning(pairs: ReadonlyMap<XmlElement, XmlElement>): Likeness['meaning'] {
  const isRenumbered = ([a, b]: XmlElement[]) => a.id !== b.id && !!a.id && !!b.id && !lasting(a.id) && !lasting(b.id);
  if (![...pairs].some(isRenumbered)) return undefined;
  const places = new Map(
    [...pairs]
      .slice(0, 1)
      .flat()
      .map(({ document }) => [document, new Map<string, string>()]),
  );
  for (const [index, pair] of [...pairs].entries()) {
    for (const unit of pair) {
      const names = partsOf(unit).flatMap((part) => part.id ?? part.attribute('sid') ?? []);
      const serials = names.filter((name) => !lasting(name));
      serials.forEach((serial, at) => places.get(unit.document)?.set(serial, `${index} ${at}`));
    }
  }
  return (element, attribute) => {
    const isShort = element.tail.end - element.tail.start < 100;
    const written = attribute ? element.attribute(attribute) : isShort ? element.text : undefined;
    const serial = attribute === 'name' ? undefined : SERIAL.exec(written ?? '')?.[1];
    return serial && (places.get(element.document)?.get(serial) ?? `unmatched ${serial}`);
  };
}
