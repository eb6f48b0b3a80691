import { document, element, geometry, instanceGeometry, materialLibraries, numbers, wrap } from './collada.js';
import { bezier, curve, lathe, mapVertices, pairs, tube } from './shapes.js';

const MATERIALS = {
  porcelain: { name: 'Porcelain', image: 'porcelain.png', shininess: 60 },
  tea: { name: 'Tea', diffuse: 0x7a3a14, shininess: 90 },
};

const bent = (controls, radius) => {
  const points = pairs(controls).map(([x, z]) => [x, 0, z]);
  return tube(
    curve(9, (t) => bezier(points, t)),
    radius,
    [0, 1, 0],
  );
};

/** Wraps the painted band around a shape between two heights, and leaves the rest white. */
const banded = (shape, low, high) =>
  mapVertices(shape, ({ position, uv }) => ({
    uv: [6 * uv[0], Math.min(0.95, Math.max(0.05, (position[2] - low) / (high - low)))],
  }));
const white = (shape) => mapVertices(shape, () => ({ uv: [0.5, 0.05] }));

const MESHES = {
  teapotShape: {
    glaze: [
      ...banded(lathe(24, '5,0 7.6,1.8 9.2,5 9.5,8 8.6,11 6.8,13.4 4.8,14.4'), 2, 14),
      ...white([
        ...lathe(16, '5.2,14.2 4.6,15.2 2.4,16.2 0.8,16.7 1.4,17.8 1,18.7 0,19'),
        ...bent('8,4.5 15,4 12,12 17,14', (t) => 2.2 - 1.3 * t),
        ...bent('-7.5,11.8 -17,16 -18,4 -8,3.8', 0.8),
      ]),
    ],
  },
  cupShape: {
    glaze: [
      ...banded(lathe(20, '2.4,0.8 4,2.2 4.9,4.5 5.2,7.2'), 1.5, 8),
      ...white([
        ...lathe(20, '5.2,7.2 4.9,7.2 4.6,5.6', '3.5,0 8.4,1.4', '8.4,1.4 8.1,1.6 4,0.8 0,0.8'),
        ...bent('4.9,6.2 9.5,7.5 9,2.5 4,2.6', 0.45),
      ]),
    ],
    drink: lathe(20, '4.75,6 0,6'),
  },
};

const turned = ([x, y, z]) => [x, z, -y];
const yUp = (shape) =>
  mapVertices(shape, ({ position, normal }) => ({ position: turned(position), normal: turned(normal) }));

const node = (id, [x, z], heading, content) =>
  element('node', { id, name: id, type: 'NODE' }, [
    element('translate', { sid: 'translate' }, numbers([x, 0, z])),
    element('rotate', { sid: 'rotateZ' }, '0 0 1 0'),
    element('rotate', { sid: 'rotateY' }, `0 1 0 ${heading}`),
    element('rotate', { sid: 'rotateX' }, '1 0 0 0'),
    element('scale', { sid: 'scale' }, '1 1 1'),
    content,
  ]);

/** A teapot and two cups, in centimetres, as Maya would write them. They keep to the rim of the table. */
export function teaSet() {
  const geometries = Object.entries(MESHES).map(([id, parts]) => {
    const upright = Object.entries(parts).map(([symbol, shape]) => [symbol, yUp(shape)]);
    return geometry(id, id, Object.fromEntries(upright), true);
  });
  const cup = instanceGeometry('cupShape', { glaze: 'porcelain', drink: 'tea' });
  const set = node('teaSet', [0, 0], 0, [
    node('teapot', [-29, -29], 35, instanceGeometry('teapotShape', { glaze: 'porcelain' })),
    node('cup1', [-40, 17], 230, cup),
    node('cup2', [19, -39], 20, cup),
  ]);
  const asset = {
    tool: 'OpenCOLLADA for Autodesk Maya;  Version: 1.6',
    unit: { meter: 0.01, name: 'centimeter' },
    upAxis: 'Y_UP',
  };
  const libraries = [materialLibraries(MATERIALS), wrap('library_geometries', geometries)];
  return document(asset, libraries, { id: 'VisualSceneNode', name: 'teaSet' }, set);
}
