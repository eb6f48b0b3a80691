import { named } from './app.js';

/** A scene of one triangle. No tool is named, so edits need no consent. */
export const smallScene = (name = 'Sail') => `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset>
    <created>2026-01-01T00:00:00Z</created>
    <modified>2026-01-01T00:00:00Z</modified>
    <unit name="centimeter" meter="0.01"/>
    <up_axis>Z_UP</up_axis>
  </asset>
  <library_geometries>
    <geometry id="triangle">
      <mesh>
        <source id="points">
          <float_array id="numbers" count="9">0 0 0 100 0 0 0 0 100</float_array>
          <technique_common>
            <accessor source="#numbers" count="3" stride="3">
              <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
            </accessor>
          </technique_common>
        </source>
        <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
        <triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
      </mesh>
    </geometry>
  </library_geometries>
  <library_visual_scenes>
    <visual_scene id="scene">
      <node id="node" name="${name}"><instance_geometry url="#triangle"/></node>
    </visual_scene>
  </library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;

export const smallObj = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';

export const row = (app, name) => app.panel('outliner').getByRole('treeitem', named(name));

/** Leaves the new name typed, but not yet entered. */
export async function typeName(app, from, to) {
  await row(app, from).click();
  await app.page.keyboard.press('F2');
  await app.panel('outliner').getByRole('textbox', { name: 'Name' }).fill(to);
}

export async function rename(app, from, to) {
  await typeName(app, from, to);
  await app.page.keyboard.press('Enter');
  await row(app, to).waitFor();
}

/** A few lines whose instances double 22 times, which is past the limit on placed nodes. */
export function endlessScene() {
  const doubling = (_, level) => `<node id="n${level}">${`<instance_node url="#n${level + 1}"/>`.repeat(2)}</node>`;
  return `<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <library_nodes>${Array.from({ length: 22 }, doubling).join('')}<node id="n22"/></library_nodes>
  <library_visual_scenes><visual_scene id="all"><node><instance_node url="#n0"/></node></visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#all"/></scene>
</COLLADA>`;
}
