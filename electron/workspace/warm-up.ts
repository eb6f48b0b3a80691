import { setTimeout } from 'node:timers/promises';
import { pack } from '../../shared/ipc/packed-update';
import { built } from '../app/paths';
import { openFile } from './loader';
import { SceneView } from './view';

/** A file that is already on its way must not have to share the processor. */
const IDLE_MS = 300;
const ROUNDS = 5;
const [GROUPS, PARTS] = [600, 8];

const times = (count: number, spell: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => spell(at)).join('\n');
const numbers = (count: number) => times(count, (at) => (at % 4 ? Math.sin(at).toFixed(6) : '1'));
const PLACINGS = [
  `<matrix>${numbers(16)}</matrix>`,
  `<translate>${numbers(3)}</translate><rotate>${numbers(4)}</rotate>`,
];

const node = (id: string, at: number, content: string) =>
  `<node id="${id}" name="${id}">${PLACINGS[at % 2]}${content}</node>`;

const MESH = `<instance_geometry url="#mesh"><bind_material><technique_common>
  <instance_material symbol="faces" target="#material"/></technique_common></bind_material></instance_geometry>`;

const group = (at: number) =>
  node(
    `group${at}`,
    at,
    times(PARTS, (part) => node(`object${at}-${part}`, part, `<instance_node url="#part${part}"/>`)),
  );

const scene = () => `<?xml version="1.0"?><COLLADA version="1.4.1">
  <asset><contributor><authoring_tool>Daedal</authoring_tool></contributor><unit meter="0.01"/></asset>
  <library_effects><effect id="effect"><profile_COMMON><technique><lambert/></technique></profile_COMMON></effect></library_effects>
  <library_materials><material id="material"><instance_effect url="#effect"/></material></library_materials>
  <library_geometries><geometry id="mesh"><mesh/></geometry></library_geometries>
  <library_nodes>${times(PARTS, (at) => node(`part${at}`, at, MESH))}</library_nodes>
  <library_visual_scenes><visual_scene id="scene">${times(GROUPS, group)}</visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene></COLLADA>`;

/**
 * Reads a made-up scene until a file comes, so that the engine has compiled the reader by then: on two cores,
 * compiling takes a fifth of the time that many nodes take to read.
 */
export class WarmUp {
  /** It is held, since compiled code ends with the last object of each shape. */
  view?: SceneView;
  private isStopped = false;

  async run(): Promise<void> {
    await setTimeout(IDLE_MS);
    let text: string | undefined;
    for (let round = 0; round < ROUNDS && !this.isStopped; round++) {
      const opened = await openFile(built('warm-up.dae'), Buffer.from((text ??= scene())));
      this.view = new SceneView(opened, { update: pack, mesh() {} });
      await this.view.show();
      await setTimeout(0);
    }
  }

  stop(): void {
    this.isStopped = true;
  }
}
