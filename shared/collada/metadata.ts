import type { Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { tag, textTag, type Markup } from '../xml/markup';
import { frameOf } from './frame';
import { insert } from './insert';

/**
 * Gives the element an `<asset>`. The unit and up axis that it inherits are repeated,
 * because to some readers an `<asset>` without them means metres and Y up.
 */
export function createAsset(element: XmlElement, contributors: Markup[], now: Date): Steps<XmlElement> {
  const { unit, meter, upAxis } = frameOf(element);
  const time = now.toISOString().replace(/\.\d+/, '');
  const name = /^[\w.:-]+$/.test(unit) ? unit : 'unit';
  return insert(
    element,
    tag('asset', {}, [
      ...contributors,
      textTag('created', time),
      textTag('modified', time),
      tag('unit', { meter, name }),
      textTag('up_axis', upAxis),
    ]),
  );
}
