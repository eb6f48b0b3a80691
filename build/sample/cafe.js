import { document, element, geometry, instanceGeometry, materialLibraries, numbers, wrap } from './collada.js';
import { chair, floor, jar, picture, plant, ROOM, shelf, tableBase, tableTop, wall } from './furniture.js';
import { polar, range } from './shapes.js';

const MATERIALS = {
  oak: { name: 'Oak', image: 'textures/oak.png' },
  'blue-paint': { name: 'Blue_paint', diffuse: 0x1c4fd8 },
  sage: { name: 'Sage', diffuse: 0x3c6659 },
  plaster: { name: 'Plaster', diffuse: 0xe9dfcc },
  tiles: { name: 'Tiles', image: 'textures/tiles.png' },
  iron: { name: 'Iron', diffuse: 0x34363a },
  terracotta: { name: 'Terracotta', diffuse: 0xc06a45 },
  linen: { name: 'Linen', diffuse: 0xeedcb4 },
  leaf: { name: 'Leaf', diffuse: 0x5c9a48 },
  print: { name: 'Print', image: 'textures/print.png' },
};

/** Turns about Z, then moves. */
function matrix([x, y, z], degrees = 0) {
  const [cos, sin] = polar(1, degrees);
  return wrap('matrix', numbers([cos, -sin, 0, x, sin, cos, 0, y, 0, 0, 1, z, 0, 0, 0, 1], 6));
}

const idOf = (name) => name.toLowerCase().replace(/[ _]/g, '-');
const node = (name, ...content) => element('node', { id: idOf(name), name }, content);
const lookingFrom = (eye) => wrap('lookat', numbers([...eye, 0, 0, 21, 0, 0, 1]));

/** The room, as SketchUp would write it. */
export function cafe() {
  const geometries = [];
  const mesh = (name, parts, bindings) => {
    const hasTexture = Object.values(bindings).some((id) => MATERIALS[id].image);
    geometries.push(geometry(`${idOf(name)}-mesh`, name.replace(' ', '_'), parts, hasTexture));
    return instanceGeometry(`${idOf(name)}-mesh`, bindings);
  };
  const object = (name, place, parts, bindings) => node(name, place, mesh(name, parts, bindings));
  const component = (name, parts, bindings) =>
    element('node', { id: `${idOf(name)}-component`, name }, mesh(name, parts, bindings));
  const instance = (name, place, url) => node(name, place, element('instance_node', { url }));

  const components = [
    component('Chair', chair, { frame: 'blue-paint', seat: 'linen' }),
    component('Jar', jar, { body: 'terracotta', lid: 'linen' }),
  ];
  const finishes = { plaster: 'plaster', panels: 'sage' };
  const nodes = [
    node(
      'Table',
      matrix([0, 0, 0]),
      object('Table_top', matrix([0, 0, 28.5]), tableTop, { surface: 'oak' }),
      object('Pedestal', matrix([0, 0, 0]), tableBase, { base: 'iron' }),
      instance('Tea', matrix([0, 0, 30]), 'props/tea-set.dae#teaSet'),
    ),
    node(
      'Chairs',
      [14, 92, 178, 256].map((angle, i) =>
        instance(`Chair${i + 1}`, matrix(polar(30, angle, 0), angle - 90), '#chair-component'),
      ),
    ),
    node(
      'Room',
      object('Floor', matrix([0, 0, 0]), floor, { surface: 'tiles', slab: 'iron' }),
      object('Wall1', matrix([0, ROOM, 0]), wall(3), finishes),
      object('Wall2', matrix([-ROOM, 0, 0], 90), wall(0), finishes),
      object('Picture', matrix([6, ROOM, 49]), picture, { frame: 'iron', canvas: 'print' }),
      node(
        'Shelf',
        matrix([-ROOM, -8, 47], 90),
        mesh('Shelf', shelf, { board: 'oak', brackets: 'iron' }),
        range(4, (i) => instance(`Jar${i + 1}`, matrix([[-16, -9.5, -3, 15][i], -3.5, 1.2]), '#jar-component')),
      ),
      object('Plant', matrix([-33, 33, 0]), plant, { pot: 'terracotta', soil: 'iron', leaves: 'leaf' }),
    ),
    node('Sun', lookingFrom([35, -50, 90]), element('instance_light', { url: '#sun-light' })),
    node('Overview', lookingFrom([150, -170, 145]), element('instance_camera', { url: '#overview-camera' })),
  ];

  const optics = Object.entries({ yfov: 35, znear: 1, zfar: 2000 }).map(([name, value]) => wrap(name, value));
  const camera = wrap('optics/technique_common/perspective', optics);
  const light = wrap('technique_common/directional/color', '1 0.97 0.92');
  const libraries = [
    wrap('library_cameras', element('camera', { id: 'overview-camera', name: 'Overview' }, camera)),
    wrap('library_lights', element('light', { id: 'sun-light', name: 'Sun' }, light)),
    materialLibraries(MATERIALS),
    wrap('library_geometries', geometries),
    wrap('library_nodes', components),
  ];
  const asset = { tool: 'SketchUp 21.1.299', unit: { meter: 0.0254, name: 'inch' }, upAxis: 'Z_UP' };
  return document(asset, libraries, { id: 'cafe', name: 'Café' }, nodes);
}
