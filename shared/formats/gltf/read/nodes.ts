import { kept } from '../../../kept';
import { toDigits } from '../../../numbers';
import { column, IDENTITY, length, multiply, transpose, type Matrix } from '../../../scene/matrix';
import { tag, textTag, type Markup } from '../../../xml/markup';
import { spellNumbers } from '../../../xml/spell-numbers';
import { wrap } from '../../build-materials';
import { xmlName } from '../../ids';
import { poseMatrix, STILL } from '../pose';
import type { Context } from './context';
import { readMorph, readSkin } from './controllers';
import { readCamera, readLight } from './fixtures';
import { Geometries, type Geometry } from './geometries';
import type { Member } from './hierarchy';
import { Materials, type ReadMaterial } from './materials';

const matrixTag = (matrix: Matrix) =>
  tag('matrix', { sid: 'transform' }, spellNumbers(new Float32Array(transpose(matrix))));

/** Writes the scenes, and all that their nodes hold. Gives the id of the one to show. */
export function readScenes(context: Context, members: Member[]): string {
  const { file, ids, libraries } = context;
  const nodes = new Nodes(context, members);
  const roots = members.filter(({ parent }) => !parent);
  const scenes = file.json.scenes?.length
    ? file.json.scenes
    : [{ nodes: members.flatMap(({ parent }, at) => (parent ? [] : at)) }];
  const placed = new Set<Member>();
  const sceneIds = scenes.map(({ name = 'Scene', nodes: tops = [] }) => {
    const content = [...new Set(tops)].map((index) => {
      const member = file.at('nodes', index) && members[index];
      if (member.parent || placed.has(member))
        return tag('node', { name: xmlName(member.name) }, [tag('instance_node', { url: `#${member.id}` })]);
      placed.add(member);
      return nodes.markup(member);
    });
    const id = ids.claim(name);
    libraries.visual_scenes.push(
      tag('visual_scene', { id, name: xmlName(name) }, content.length ? content : [tag('node')]),
    );
    return id;
  });
  libraries.nodes = roots.filter((member) => !placed.has(member)).map((member) => nodes.markup(member));
  const shown = file.json.scene ?? 0;
  if (shown) file.at('scenes', shown);
  return sceneIds[shown];
}

class Nodes {
  private readonly geometries: Geometries;
  private readonly known = new Map<string, string>();

  constructor(
    private readonly context: Context,
    private readonly members: Member[],
  ) {
    this.geometries = new Geometries(context, new Materials(context));
  }

  markup(member: Member): Markup {
    const { id, name, isJoint, axes } = member;
    // Older versions of Blender aim a camera or a light by a node of its own.
    const aimer = this.context.isBlender
      ? member.children.find(
          (child) => child.name === `${name}_Orientation` && !child.children.length && child.axes === IDENTITY,
        )
      : undefined;
    const [cameras, lights] = this.fixtures(aimer ?? member);
    const isAimedApart = !aimer && axes !== IDENTITY && cameras.length + lights.length > 0;
    const meshes = this.meshes(member);
    const copies = this.copies(member).map((matrix, at) =>
      tag('node', { name: xmlName(`${name}_${at + 1}`) }, [matrixTag(matrix), ...meshes]),
    );
    return tag('node', { id, name: xmlName(name), sid: isJoint ? id : undefined, type: isJoint ? 'JOINT' : 'NODE' }, [
      matrixTag(member.inDocument(member.matrix)),
      ...(isAimedApart ? [] : cameras),
      ...(copies.length ? [] : meshes),
      ...(isAimedApart
        ? [tag('node', { name: xmlName(name) }, [matrixTag(transpose(axes)), ...cameras, ...lights])]
        : lights),
      ...copies,
      ...member.children.filter((child) => child !== aimer).map((child) => this.markup(child)),
    ]);
  }

  private fixtures({ node: { camera, extensions }, world }: Member): Markup[][] {
    const { context, known } = this;
    const light = extensions?.KHR_lights_punctual?.light;
    const unit = toDigits(length(column(world, 2)), 6) || 1;
    const instance = (kind: string, key: string, read: () => string) => [
      tag(`instance_${kind}`, { url: `#${kept(known, kind + key, read)}` }),
    ];
    return [
      camera === undefined ? [] : instance('camera', `${camera} ${unit}`, () => readCamera(context, camera, unit)),
      light === undefined ? [] : instance('light', `${light}`, () => readLight(context, light)),
    ];
  }

  private meshes(member: Member): Markup[] {
    const { mesh } = member.node;
    const instances =
      mesh === undefined ? [] : this.geometries.of(mesh).map((geometry) => this.instance(member, geometry, mesh));
    return instances.sort((a, b) => a.name.localeCompare(b.name));
  }

  private instance(member: Member, geometry: Geometry, mesh: number): Markup {
    const { context } = this;
    const { skin, weights = context.file.at('meshes', mesh).weights } = member.node;
    const base = geometry.targets.length ? readMorph(context, member, geometry, weights) : geometry.id;
    const joints = skin === undefined ? [] : context.file.at('skins', skin).joints.map((index) => this.members[index]);
    const isSkinned = skin !== undefined && joints.length > 0 && geometry.vertices.has('JOINTS_0');
    const id = isSkinned
      ? kept(this.known, `skin ${skin} ${base}`, () => readSkin(context, skin, joints, geometry, base))
      : base;
    const all = new Set(isSkinned ? joints : []);
    const skeletons = [...all]
      .filter(({ parent }) => !parent || !all.has(parent))
      .map((root) => textTag('skeleton', `#${root.id}`));
    const slots = geometry.materials.length
      ? [
          wrap(
            'bind_material',
            wrap('technique_common', ...geometry.materials.map((material) => slotOf(context, geometry, material))),
          ),
        ]
      : [];
    return id === geometry.id
      ? tag('instance_geometry', { url: `#${id}`, name: xmlName(member.name) }, slots)
      : tag('instance_controller', { url: `#${id}` }, [...skeletons, ...slots]);
  }

  /** Where the file has its mesh drawn many times over. */
  private copies({ node, axes }: Member): Matrix[] {
    const { attributes = {} } = node.extensions?.EXT_mesh_gpu_instancing ?? {};
    const lists = Object.entries(STILL).map(([name, still]: [string, number[]]) => {
      const index = attributes[name.toUpperCase()];
      return {
        still,
        values: index === undefined ? new Float32Array() : this.context.accessors.floats(index, still.length),
      };
    });
    return Array.from(
      { length: Math.max(...lists.map(({ still, values }) => values.length / still.length)) },
      (_, at) => {
        const [translation, rotation, scale] = lists.map(({ still, values }) =>
          still.map((value, part) => values[still.length * at + part] ?? value),
        );
        return [transpose(axes), poseMatrix({ translation, rotation, scale }), axes].reduce(multiply);
      },
    );
  }
}

function slotOf(context: Context, { vertices }: Geometry, { id, sets }: ReadMaterial): Markup {
  // The first set is bound even where no texture asks for it, so that one can be added.
  const bound = [...new Set([...(vertices.has('TEXCOORD_0') ? [0] : []), ...sets])];
  const inputs = bound.map((set) =>
    tag('bind_vertex_input', { semantic: context.uvName(set), input_semantic: 'TEXCOORD', input_set: set }),
  );
  return tag('instance_material', { symbol: id, target: `#${id}` }, inputs);
}
