import type { ColorField, NumbersField } from '../../shared/inspect/types';
import type { Color, SceneItem } from '../../shared/scene/types';
import type { Key } from '../../shared/xml/key';
import { materialListOf } from '../materials/material-list';
import type { Session } from '../store/session';

type Change = Pick<NumbersField | ColorField, 'kind' | 'element' | 'values'>;

/** Copies of the scene's items as they would be with these numbers in the element. */
export function previewOf(session: Session, subject: Key, { kind, element, values }: Change): SceneItem[] {
  const { scene } = session;
  if (kind === 'numbers') {
    const node = scene.get('node', subject);
    const at = node?.transforms.findIndex(({ key }) => key === element) ?? -1;
    return node && at >= 0
      ? [{ ...node, transforms: node.transforms.with(at, { ...node.transforms[at], values }) }]
      : [];
  }
  const [red, green, blue, alpha = 1] = values;
  const light = scene.get('light', subject);
  if (light) return [{ ...light, color: [red, green, blue] }];
  // Several materials may share the effect that holds the colour.
  const color: Color = [red, green, blue, alpha];
  return materialListOf(session)
    .getState()
    .flatMap(({ key }) => {
      const material = scene.get('material', key);
      const [name, channel] =
        Object.entries(material?.channels ?? {}).find(([, each]) => each.element === element) ?? [];
      return material && name ? { ...material, channels: { ...material.channels, [name]: { ...channel, color } } } : [];
    });
}
