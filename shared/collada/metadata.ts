import { setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, textTag, type Markup } from '../xml/markup';
import { frameOf, type Frame } from './frame';
import { insert } from './insert';

/**
 * Gives the element an `<asset>`. The unit and up axis that it inherits are repeated,
 * because to some readers an `<asset>` without them means metres and Y up.
 */
export function createAsset(element: XmlElement, contributors: Markup[], now: Date): Steps<XmlElement> {
  const { unit, meter, upAxis } = frameOf(element);
  const time = now.toISOString().replace(/\.\d+/, '');
  return insert(
    element,
    tag('asset', {}, [
      ...contributors,
      textTag('created', time),
      textTag('modified', time),
      tag('unit', { meter, name: unitName(unit) }),
      textTag('up_axis', upAxis),
    ]),
  );
}

const unitName = (written: string) => (/^[\w.:-]+$/.test(written) ? written : 'unit');

/** Where the element's `<asset>` only repeats the file's former unit or up axis, it gets the new one. */
export function* followFrame(element: XmlElement, from: Frame, to: Frame): Steps {
  const [unit, axis] = [element.child('asset', 'unit'), element.child('asset', 'up_axis')];
  const { meter, upAxis } = frameOf(element);
  if (axis && upAxis === from.upAxis && upAxis !== to.upAxis) yield* setText(axis, to.upAxis);
  if (!unit || meter !== from.meter || meter === to.meter) return;
  yield* setAttribute(unit, 'meter', String(to.meter));
  yield* setAttribute(unit, 'name', unitName(to.unit));
}
