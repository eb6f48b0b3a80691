import { expect, test } from 'vitest';
import { ownersOf } from '../../../../shared/ownership/listing.ts';
import { Users } from '../../../../shared/collada/users.ts';
import { open } from '../../support/workspace.js';

test('an asset with only an id goes by its user, or by its file', async () => {
  const { workspace } = await open(`<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
    <library_images><image id="ID1"><init_from>maps/dark%20oak.png</init_from></image></library_images>
    <library_effects><effect id="ID2"/><effect id="ID3"/></library_effects>
    <library_materials><material id="ID4" name="Oak"><instance_effect url="#ID2"/></material></library_materials>
    <library_geometries><geometry id="ID5"/></library_geometries>
    <library_controllers><controller id="ID6"><skin source="#ID5"/></controller></library_controllers>
    <library_nodes><node name="Hero"><instance_controller url="#ID6"/></node></library_nodes>
  </COLLADA>`);
  const { assets } = ownersOf(workspace.assets, new Users(workspace.assets));
  expect(assets.map(({ name, usedBy }) => usedBy ?? name)).toEqual([
    'dark oak.png',
    'Oak',
    'ID3',
    'Oak',
    'Hero',
    'Hero',
    'Hero',
  ]);
});
