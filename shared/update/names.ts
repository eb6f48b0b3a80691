import type { Item } from './item';

const SERIAL = /^[a-z_.-]*\d+$|^id[-_]?\d/i;

/** What SketchUp and others call things that the artist left unnamed. The numbers shift from export to export. */
const AUTOMATIC = /^(?:(?:id|instance|group|material|mesh|geometry)[-_]?\d+(?:-geometry|-effect)?|skp[\da-f]{1,4})$/i;

const letters = (text: string) => text.replace(/[^\p{L}\d]/gu, '').toLowerCase();

/** The name, if a person chose it. */
export const chosenName = ({ name }: Item): string | undefined => (name && !AUTOMATIC.test(name) ? name : undefined);

/** An id that ends in a number is a serial one, unless it only repeats the name, as "pCube1" does. */
export function isSerial(id: string, name?: string): boolean {
  return (SERIAL.test(id) || AUTOMATIC.test(id)) && !(name && letters(id).endsWith(letters(name)));
}

export const trustedId = (item: Item): string | undefined =>
  item.id && !isSerial(item.id, chosenName(item)) ? item.id : undefined;
