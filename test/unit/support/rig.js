import { dae, node, source, triangle } from './collada.js';

const IDENTITY = '1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1';

/** Binds all of the geometry `url` to one joint. */
export const skin = (id, url, joint, type = 'name') =>
  `<controller id="${id}"><skin source="${url}">` +
  source(`${id}-joints`, joint, ['JOINT'], type) +
  source(`${id}-binds`, IDENTITY, ['TRANSFORM'], 'float4x4') +
  source(`${id}-weights`, '1', ['WEIGHT']) +
  `<joints><input semantic="JOINT" source="#${id}-joints"/><input semantic="INV_BIND_MATRIX" source="#${id}-binds"/></joints>` +
  `<vertex_weights count="3"><input semantic="JOINT" source="#${id}-joints" offset="0"/>` +
  `<input semantic="WEIGHT" source="#${id}-weights" offset="1"/><vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights>` +
  '</skin></controller>';

export const animation = (id, ...targets) =>
  `<animation id="${id}">${source(`${id}-times`, '0 1', ['TIME'])}` +
  `<sampler id="${id}-sampler"><input semantic="INPUT" source="#${id}-times"/><input semantic="OUTPUT" source="#${id}-times"/></sampler>` +
  `${targets.map((target) => `<channel source="#${id}-sampler" target="${target}"/>`).join('')}</animation>`;

/** A triangle `body` that follows an animated joint `bone`, which stands at `x` under a raised `armature`. */
export const rig = ({ x = 1, type = 'name', sid = 'bone', skeleton = '<skeleton>#bone</skeleton>', ...parts } = {}) =>
  dae({
    geometries: triangle(),
    controllers: skin('skin', '#triangle', 'bone', type),
    animations: animation('walk', 'bone/move.X'),
    scene: [
      node(
        'armature',
        '<translate>0 7 0</translate>',
        `<node id="bone" name="bone" sid="${sid}" type="JOINT"><translate sid="move">${x} 0 0</translate></node>`,
      ),
      node('body', `<instance_controller url="#skin">${skeleton}</instance_controller>`),
    ],
    ...parts,
  });
