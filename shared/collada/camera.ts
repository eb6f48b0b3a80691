import type { Camera } from '../scene/types';
import type { XmlElement } from '../xml/element';
import { describe } from './asset';
import { named } from './item';
import type { Reading } from './reading';

export function readCamera(reading: Reading, camera: XmlElement): Camera {
  const common = camera.child('optics', 'technique_common');
  const type = common?.child('orthographic') ? 'orthographic' : 'perspective';
  const optics = common?.child(type);
  const number = (name: string) => reading.number(optics?.child(name), 0) || undefined;
  const [x, y] = (type === 'perspective' ? ['xfov', 'yfov'] : ['xmag', 'ymag']).map(number);
  if (!x && !y)
    reading.report('warning', 'camera/no-view', camera, `The ${describe(camera)} does not say how wide it sees.`);
  return {
    kind: 'camera',
    ...named(reading.assets, camera),
    type,
    x,
    y: y ?? (x ? undefined : 45),
    aspect: number('aspect_ratio'),
    near: number('znear') ?? 0.1,
    far: number('zfar') ?? 1000,
  };
}
