import { Scene } from '../../../../shared/scene/scene.ts';

export const node = (key, children = [], more = {}) => ({
  kind: 'node',
  role: 'node',
  key,
  name: `node ${key}`,
  transforms: [],
  instances: [],
  children,
  ...more,
});

/** The first node is the root. */
export function sceneOf(...items) {
  const scene = new Scene();
  scene.apply({ root: items[0].key, items });
  return scene;
}
