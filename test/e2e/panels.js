import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { test as base, expect, named } from './app.js';

const material = (name, diffuse, more = '') => ({
  material: `<material id="${name}" name="${name}"><instance_effect url="#${name}-fx"/></material>`,
  effect: `<effect id="${name}-fx"><profile_COMMON>${more}<technique sid="common"><lambert><diffuse>${diffuse}</diffuse></lambert></technique></profile_COMMON></effect>`,
});

const textured = (name, image) =>
  material(
    name,
    '<texture texture="sampler" texcoord="UV"/>',
    `<newparam sid="surface"><surface type="2D"><init_from>${image}</init_from></surface></newparam><newparam sid="sampler"><sampler2D><source>surface</source></sampler2D></newparam>`,
  );

const MATERIALS = [
  material('Red', '<color>0.80 0.1000001 0.10 1.0</color>'),
  material('Blue', '<color>0 0 1 1</color>'),
  textured('Grass', 'grass'),
  textured('Lost', 'lost'),
];

const triangle = (target) =>
  `<instance_geometry url="#triangle"><bind_material><technique_common><instance_material symbol="skin" target="#${target}"/></technique_common></bind_material></instance_geometry>`;

const NODES = `<node id="Table" name="Table">
        <node id="Top" name="Top">
          <translate sid="move">1.50 0.123456789012 -0.0</translate>
          ${triangle('Red')}
        </node>
        <node id="Leg" name="Leg">${triangle('Blue')}</node>
      </node>
      <node id="Shelf" name="Shelf" layer="props"/>
      <node id="Left" name="Left"><instance_node url="#Chair"/></node>
      <node id="Ghost" name="&lt;b&gt;Ghost"><instance_geometry url="#nowhere"/></node>
      <node id="Guest" name="Guest"><instance_node url="other.dae#Visitor"/></node>`;

/** Without a tool, nothing in it has an owner, so a saved file differs by the edit alone. */
export const room = ({ tool, nodes = NODES } = {}) => `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset>${tool ? `<contributor><authoring_tool>${tool}</authoring_tool></contributor>` : ''}
    <created>2020-01-01T00:00:00Z</created>
    <modified>2020-01-01T00:00:00Z</modified>
  </asset>
  <library_images>
    <image id="grass"><init_from>C:/art/grass.png</init_from></image>
    <image id="lost"><init_from>lost.png</init_from></image>
  </library_images>
  <library_effects>
    ${MATERIALS.map(({ effect }) => effect).join('\n    ')}
  </library_effects>
  <library_materials>
    ${MATERIALS.map(({ material }) => material).join('\n    ')}
  </library_materials>
  <library_geometries>
    <geometry id="triangle" name="Triangle">
      <mesh>
        <source id="points">
          <float_array id="numbers" count="9">0 0 0 1 0 0 0 1 0</float_array>
          <technique_common><accessor source="#numbers" count="3" stride="3"><param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common>
        </source>
        <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
        <triangles material="skin" count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
      </mesh>
    </geometry>
  </library_geometries>
  <library_nodes>
    <node id="Chair" name="Chair"/>
  </library_nodes>
  <library_physics_materials>
    <physics_material id="rubber" name="Rubber"><technique_common/></physics_material>
  </library_physics_materials>
  <library_visual_scenes>
    <visual_scene id="Room" name="Room">
      ${nodes}
    </visual_scene>
    <visual_scene id="Yard" name="Yard"><node id="Tree" name="Tree"/></visual_scene>
  </library_visual_scenes>
  <scene><instance_visual_scene url="#Room"/></scene>
</COLLADA>
`;

const OTHER = `<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <library_nodes><node id="Visitor" name="Visitor"><translate>1 2 3</translate></node></library_nodes>
</COLLADA>`;

function greenPng() {
  const png = new PNG({ width: 4, height: 2 });
  png.data.fill(Buffer.from([0, 200, 0, 255]));
  return PNG.sync.write(png);
}

/** `open(text)` shows the text as room.dae, beside the files that it refers to. */
export const test = base.extend({
  open: async ({ launch, write }, use) => {
    await use(async (text = room()) => {
      write('other.dae', OTHER);
      write('grass.png', greenPng());
      const path = write('room.dae', text);
      const app = await launch(path);
      await app.opened();
      const outliner = app.panel('outliner');
      return {
        app,
        text,
        page: app.page,
        outliner,
        properties: app.panel('properties'),
        row: (name) => outliner.getByRole('treeitem', named(name)),
        swatch: (name) => app.panel('materials').getByRole('option', named(name)),
        /** Saves an edited file, and gives what is then on disk. */
        async save() {
          await expect.poll(() => app.title()).toMatch(DIRTY);
          await app.menu('save');
          await expect.poll(() => app.title()).not.toMatch(DIRTY);
          return readFileSync(path, 'utf8');
        },
      };
    });
  },
});

const DIRTY = /^●/;
