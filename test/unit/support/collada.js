// Small COLLADA files from a few lines. Each piece is valid, so that a test can hold its result against the schema.

export function asset({ tool, meter, up } = {}) {
  return [
    '<asset>',
    tool ? `<contributor><authoring_tool>${tool}</authoring_tool></contributor>` : '',
    '<created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified>',
    meter ? `<unit meter="${meter}" name="unit"/>` : '',
    up ? `<up_axis>${up}</up_axis>` : '',
    '</asset>',
  ].join('');
}

const LIBRARIES = [
  'images',
  'effects',
  'materials',
  'geometries',
  'controllers',
  'animations',
  'lights',
  'cameras',
  'nodes',
];

/** Each library is a string of items. `scene` is the nodes of the visual scene; without it there is none. */
export function dae({ version = '1.4.1', scene, more = '', ...parts }) {
  const namespace = version.startsWith('1.5') ? '2008/03' : '2005/11';
  const lines = [
    '<?xml version="1.0" encoding="utf-8"?>',
    `<COLLADA xmlns="http://www.collada.org/${namespace}/COLLADASchema" version="${version}">`,
    `  ${asset(parts)}`,
    ...LIBRARIES.flatMap((name) => (parts[name] ? library(name, parts[name]) : [])),
    ...(more ? [`  ${more}`] : []),
    ...(scene === undefined
      ? []
      : [library('visual_scenes', `<visual_scene id="scene">\n${indented(scene)}\n</visual_scene>`)]),
    ...(scene === undefined ? [] : ['  <scene><instance_visual_scene url="#scene"/></scene>']),
    '</COLLADA>',
  ];
  return `${lines.join('\n')}\n`;
}

const indented = (text) => [text].flat().join('\n').replace(/^/gm, '  ');

const library = (name, items) => indented(`<library_${name}>\n${indented(items)}\n</library_${name}>`);

export function source(id, values, params = ['X', 'Y', 'Z'], type = 'float') {
  const count = String(values).trim().split(/\s+/).length;
  const stride = type === 'float4x4' ? 16 : params.length;
  const array = { name: 'Name_array', IDREF: 'IDREF_array' }[type] ?? 'float_array';
  const accessor = params.map((name) => `<param ${name && `name="${name}" `}type="${type}"/>`).join('');
  return (
    `<source id="${id}"><${array} id="${id}-array" count="${count}">${values}</${array}><technique_common>` +
    `<accessor source="#${id}-array" count="${Math.floor(count / stride)}" stride="${stride}">${accessor}</accessor>` +
    '</technique_common></source>'
  );
}

/** In `faces`, VERTEX stands for the input of that name. */
export function geometry(id, positions, faces, { sources = '', inside = '' } = {}) {
  return (
    `<geometry id="${id}">${inside}<mesh>${source(`${id}-positions`, positions)}${sources}` +
    `<vertices id="${id}-vertices"><input semantic="POSITION" source="#${id}-positions"/></vertices>` +
    faces.replace(/(?<!")VERTEX/g, `<input semantic="VERTEX" source="#${id}-vertices" offset="0"/>`) +
    '</mesh></geometry>'
  );
}

/** From the origin to (1, 2, 3), with the symbol `surface`. */
export const triangle = (id = 'triangle', options = undefined) =>
  geometry(id, '0 0 0 1 0 3 0 2 0', '<triangles count="1" material="surface">VERTEX<p>0 1 2</p></triangles>', options);

export const effect = (id, shader = '<lambert><diffuse><color>1 0 0 1</color></diffuse></lambert>', params = '') =>
  `<effect id="${id}-fx"><profile_COMMON>${params}<technique sid="common">${shader}</technique></profile_COMMON></effect>`;

export const material = (id) => `<material id="${id}" name="${id}"><instance_effect url="#${id}-fx"/></material>`;

export function instance(url = '#triangle', target = undefined) {
  const binding = `<bind_material><technique_common><instance_material symbol="surface" target="${target}"/></technique_common></bind_material>`;
  return `<instance_geometry url="${url}">${target ? binding : ''}</instance_geometry>`;
}

export const node = (id, ...content) =>
  content.length ? `<node id="${id}" name="${id}">\n${indented(content)}\n</node>` : `<node id="${id}" name="${id}"/>`;

/** A red triangle `box` with a child `lid`, an empty `shelf`, and a blue material to spare. */
export const studio = (parts = {}) =>
  dae({
    tool: 'Maya 8.0 | ColladaMaya v3.02',
    effects: [effect('red'), effect('blue', '<phong><diffuse><color>0 0 1 1</color></diffuse></phong>')],
    materials: [material('red'), material('blue')],
    geometries: triangle(),
    scene: [
      node(
        'box',
        '<translate sid="translate">1.0 2.50 3e0</translate>',
        '<rotate sid="rotateY">0 1 0 90</rotate>',
        instance('#triangle', '#red'),
        node('lid', '<translate sid="translate">0 1 0</translate>', instance('#triangle', '#red')),
      ),
      node('shelf'),
    ],
    ...parts,
  });
