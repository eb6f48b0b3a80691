import { exporterFor } from '../ownership/record';
import { IDENTITY, multiply } from '../scene/matrix';
import type { MeshInstance } from '../scene/types';
import type { XmlElement } from '../xml/element';
import { describe } from './asset';
import type { Assets } from './assets';
import { jointNames } from './controller';
import { conversion, frameOf, WORLD } from './frame';
import { ANY_NODE, type Reading } from './reading';
import { restingWorld } from './stack';

type Lookup = (name: string) => XmlElement | undefined;

/**
 * In the conformance suite a skin's node moves it too. Most exporters put that node's transform into the
 * bind shape as well, so only the suite's own exporters, and files that name none, are taken at their word.
 */
const MOVES_WITH_NODE = /ColladaMaya|Crosswalk|^$/;

/** How one instance of a skin is tied to the scene. */
export function readSkeleton(
  reading: Reading,
  instance: XmlElement,
  skin: XmlElement,
): Pick<MeshInstance, 'joints' | 'looseJoints' | 'movesWithNode'> {
  const joints = findJoints(reading, instance, skin);
  const scene = instance.closest('visual_scene');
  const looseJoints = joints.map((joint) => {
    if (!joint || (scene && joint.closest('visual_scene') === scene)) return undefined;
    for (const { key } of joint.lineage()) reading.dependOn(key);
    return multiply(restingWorld(joint), conversion(frameOf(joint), WORLD) ?? IDENTITY);
  });
  return {
    joints: joints.map((joint) => joint?.key ?? null),
    looseJoints: looseJoints.some(Boolean) ? looseJoints : undefined,
    movesWithNode: MOVES_WITH_NODE.test(exporterFor(instance)),
  };
}

function findJoints(reading: Reading, instance: XmlElement, skin: XmlElement): (XmlElement | undefined)[] {
  const { assets } = reading;
  const { names, areIds } = jointNames(reading, skin);
  const roots = instance.all('skeleton').flatMap((skeleton) => reading.link(skeleton, ['node', 'visual_scene']) ?? []);
  const everywhere = [instance.closest('visual_scene') ?? instance.document.root];
  const byId: Lookup = (id) => [instance, skin].map((from) => assets.resolve(from, `#${id}`, ['node'])).find(Boolean);
  const bySid = index(assets, roots, 'sid');
  // The specification stops at the first of these. The others are what exporters rely on.
  const lookups = [
    ...(areIds ? [byId, bySid] : [bySid, index(assets, roots, 'id'), index(assets, everywhere, 'sid'), byId]),
    index(assets, roots, 'name'),
    index(assets, everywhere, 'name'),
  ];
  const joints = names.map((name) => {
    for (const lookup of lookups) {
      const joint = lookup(name) ?? lookup(name.slice(name.lastIndexOf('/') + 1));
      if (joint) return joint;
    }
    return undefined;
  });
  const lost = names.filter((_, at) => !joints[at]);
  if (lost.length) {
    const message = `The ${describe(skin.parent ?? skin)} has ${lost.length} joints that are not in the scene, such as "${lost[0]}". Their vertices stay where they were bound.`;
    reading.report('warning', 'skin/joint-missing', instance, message);
  }
  reading.dependOn(ANY_NODE);
  return joints;
}

/** Finds nodes under the roots by an attribute, breadth first and through instances. It is built on first use. */
function index(assets: Assets, roots: readonly XmlElement[], attribute: string): Lookup {
  let nodes: Map<string | undefined, XmlElement> | undefined;
  return (name) => {
    if (nodes) return nodes.get(name);
    nodes = new Map();
    const reached = new Set(roots);
    for (const element of reached) {
      const value = element.attribute(attribute);
      if (element.name === 'node' && !nodes.has(value)) nodes.set(value, element);
      for (const child of element.children) {
        const next = child.name === 'instance_node' ? assets.resolve(child, undefined, ['node']) : child;
        if (next && /^(node|visual_scene|library_nodes|library_visual_scenes)$/.test(next.name)) reached.add(next);
      }
    }
    return nodes.get(name);
  };
}
