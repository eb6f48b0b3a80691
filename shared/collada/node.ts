import { ownerOf } from '../ownership/owner';
import { NEUTRAL, skewShear } from '../scene/transform';
import type { Instance, MissingInstance, SceneNode, Transform } from '../scene/types';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import { nameOf } from './asset';
import { readBindings } from './binding';
import { readBone } from './bone';
import { DEFORMABLE, deformation } from './controller';
import { conversion, frameOf, instanceConversion, outerFrameOf, type Frame } from './frame';
import { referenceOf } from './item';
import { readSkeleton } from './joints';
import type { Reading } from './reading';
import { isTransform } from './stack';
import { splitUrl } from './uri';

const INSTANCES = new Map<string, { kind: MissingInstance['wanted']; targets: string[] }>([
  ['instance_geometry', { kind: 'mesh', targets: DEFORMABLE }],
  ['instance_controller', { kind: 'mesh', targets: DEFORMABLE.toReversed() }],
  ['instance_node', { kind: 'node', targets: ['node', 'visual_scene'] }],
  ['instance_light', { kind: 'light', targets: ['light'] }],
  ['instance_camera', { kind: 'camera', targets: ['camera'] }],
]);

export const instanceTargets = (instance: XmlElement): string[] | undefined => INSTANCES.get(instance.name)?.targets;

/** Reads a `<node>` or a `<visual_scene>`. */
export function readNode(reading: Reading, element: XmlElement): SceneNode {
  const frame = frameOf(element);
  const outerFrame = outerFrameOf(element);
  let transforms: Transform[] = NONE;
  let instances: Instance[] = NONE;
  let children: Key[] = NONE;
  for (let at = 0; at < element.children.length; at++) {
    const child = element.children[at];
    const { name } = child;
    if (name === 'node') children = appended(children, reading.want(child));
    else if (isTransform(name)) transforms = appended(transforms, readTransform(reading, child, name));
    else if (INSTANCES.has(name)) instances = appended(instances, readInstance(reading, child, frame));
  }
  const isScene = element.name !== 'node';
  // Spelt out, not spread: there may be a million of these.
  const node: SceneNode = {
    kind: 'node',
    key: element.key,
    name: nameOf(element),
    id: element.id,
    owner: ownerOf(element),
    reference: referenceOf(reading.assets, element),
    role: isScene ? 'scene' : element.attribute('type') === 'JOINT' ? 'joint' : 'node',
    frame: conversion(frame, outerFrame),
    transforms,
    instances,
    children,
    layers: element.attribute('layer')?.split(/\s+/).filter(Boolean),
  };
  const bone = node.role === 'joint' && readBone(element);
  return bone ? { ...node, bone } : node;
}

const NONE: never[] = [];

/** Most lists have one item, and a pushed array has room for sixteen more, which would be kept for every node. */
function appended<Item>(items: Item[], item: Item): Item[] {
  if (items === NONE) return [item];
  items.push(item);
  return items;
}

function readTransform(reading: Reading, element: XmlElement, kind: Transform['kind']): Transform {
  const values = reading.numbers(element, NEUTRAL[kind]);
  if (kind === 'skew' && skewShear(values) === undefined) {
    reading.report('warning', 'transform/skew', element, 'No skew can turn its axis that far, so this one is ignored.');
  }
  return { key: element.key, kind, values };
}

function readInstance(reading: Reading, instance: XmlElement, frame: Frame): Instance {
  const { kind, targets } = INSTANCES.get(instance.name) ?? { kind: 'node', targets: [] };
  const url = instance.attribute('url') ?? '';
  const target = reading.link(instance, targets, url);
  if (!target) {
    const muted = reading.assets.reference(instance.document, splitUrl(url).file)?.muted;
    return { kind: 'missing', key: instance.key, url, wanted: kind, ...(muted && { muted }) };
  }
  if (kind === 'mesh') return meshInstance(reading, instance, target, frame);
  const from = kind === 'node' ? outerFrameOf(target) : frameOf(target);
  // Lights and cameras face -Z whatever is up, so only their unit converts.
  const to = kind === 'node' ? frame : { ...frame, upAxis: from.upAxis };
  return {
    kind,
    key: instance.key,
    target: reading.want(target),
    frame: instanceConversion(instance, target, from, to),
  };
}

export function meshInstance(reading: Reading, instance: XmlElement, target: XmlElement, frame: Frame): Instance {
  const { geometry, skin } = deformation(target, (deformer) => reading.read(deformer, DEFORMABLE));
  const holder = skin ?? geometry ?? target;
  return {
    kind: 'mesh',
    key: instance.key,
    target: reading.want(target),
    frame: instanceConversion(instance, holder, frameOf(holder), frame),
    bindings: readBindings(reading, instance, geometry),
    ...(skin && readSkeleton(reading, instance, skin)),
  };
}
