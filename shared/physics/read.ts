import { describe, libraryItems, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { frameOf } from '../collada/frame';
import type { Reading } from '../collada/reading';
import { worldConversions } from '../collada/stack';
import type { Finding } from '../diagnostic';
import { toDigits } from '../numbers';
import { transformPoint, type Vector } from '../scene/matrix';
import type { XmlElement } from '../xml/element';
import { readBody } from './body';
import { constraintReader } from './constraint';
import { isBody, membersOf, physicsScenes } from './members';
import { Notes } from './notes';
import { fallsInOwnUnits } from './quirks';
import type { Physics } from './types';

const EARTH = 9.81;
const TIME_STEP = { usual: 1 / 60, least: 0.001, most: 0.1 };

const listed = (element: XmlElement) => ({ key: element.key, name: nameOf(element) });

/** `withMeshes` false leaves out the shapes that are slow to read. */
export function readPhysics(reading: Reading, withMeshes = true): Physics {
  const { assets } = reading;
  const scenes = physicsScenes(reading);
  const members = membersOf(reading, scenes);
  const bodyMembers = members.filter(isBody);
  const bodies = bodyMembers.map((member) => readBody(reading, member, withMeshes));
  const scene = scenes.find((each) => each.child('technique_common', 'gravity')) ?? scenes.at(0);
  return {
    scene: scene && listed(scene),
    ...readSettings(reading, scene ?? assets.main.root),
    bodies,
    constraints: members.filter((each) => !isBody(each)).map(constraintReader(reading, bodyMembers, bodies)),
    materials: libraryItems(assets.main, 'physics_material').map(listed),
  };
}

export function readSettings(reading: Reading, scene: XmlElement): Pick<Physics, 'gravity' | 'timeStep'> {
  const [gravity, step] = ['gravity', 'time_step'].map((name) => scene.child('technique_common', name));
  const written = reading.number(step, TIME_STEP.usual);
  const timeStep = written > 0 ? Math.min(Math.max(written, TIME_STEP.least), TIME_STEP.most) : TIME_STEP.usual;
  if (step && timeStep !== written) {
    const message = `A time step of ${written} s cannot be simulated. ${toDigits(timeStep, 3)} s is used instead.`;
    reading.report('warning', 'physics/time-step', step, message);
  }
  return {
    gravity: gravity
      ? transformPoint(worldConversions(scene)[0], reading.numbers(gravity, [0, 0, 0]) as Vector)
      : [0, -EARTH * (fallsInOwnUnits(scene) ? frameOf(scene).meter : 1), 0],
    timeStep,
  };
}

/** What is wrong with the file's physics. A file without any costs nothing. */
export function physicsFindings(assets: Assets): Finding[] {
  const { root } = assets.main;
  const notes = new Notes(assets);
  if (root.child('scene', 'instance_physics_scene')) {
    readPhysics(notes, false);
    for (const holder of physicsScenes(notes).flatMap((scene) => [scene, ...scene.all('instance_physics_model')])) {
      const field = holder.child('instance_force_field');
      if (field) notes.report('info', 'physics/force-field', field, 'This force field is kept, but not simulated.');
    }
  } else {
    const unused = root.child('library_physics_scenes', 'physics_scene');
    if (unused?.child('instance_physics_model')) {
      const message = `The file's scene does not use the ${describe(unused)}, so that is not simulated.`;
      notes.report('info', 'physics/unused', unused, message);
    }
  }
  return notes.findings;
}
