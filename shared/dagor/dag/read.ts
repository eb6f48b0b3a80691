import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { fromAxes, IDENTITY, type Vector } from '../../scene/matrix';
import { hasAt, viewOf } from '../../xml/bytes';
import { Chunk } from './chunk';
import { readMesh, readNormals } from './mesh';
import type { Dag, DagMaterial, DagNode } from './types';

const MAGIC = 0x1a474144;
const DEEPEST = 500;
const TWO_SIDED = 1;
const SIXTEEN_SLOTS = 0x80000000;

const FILE = { end: 0, node: 1, material: 2, textures: 3, keyLabels: 4, notes: 5 };
const NODE = { matrix: 1, data: 2, script: 3, object: 4, materials: 5, children: 7 };
const OBJECT = { mesh: 1, bigMesh: 2, faceFlags: 6, normals: 7 };
const UNREAD_IN_FILE = { [FILE.keyLabels]: 'note tracks', [FILE.notes]: 'note tracks' };
const UNREAD_IN_NODE = { 6: 'animation', 8: 'note tracks' };
const UNREAD_IN_OBJECT = { 3: 'lights', 4: 'bones', 5: 'splines', 10: 'morphs' };

const kindOf = (kinds: Record<number, string>, { tag }: Chunk) => kinds[tag] ?? 'parts of an unknown kind';

export function readDag(bytes: Uint8Array): Dag {
  if (!hasAt(bytes, 0, 'DAG\x1a')) {
    throw new InputError(bytes.length ? 'This is not a Dagor .dag file.' : 'The file is empty.');
  }
  const view = viewOf(bytes);
  if (bytes.length < 12 || 8 + (view.getUint32(4, true) & 0x3fffffff) > bytes.length) {
    throw new InputError(`The file is cut short, at ${bytes.length.toLocaleString('en')} bytes. Export it again.`);
  }
  const file = new Chunk(view, 4, bytes.length);
  const container = file.chunk();
  if (container.tag !== MAGIC) container.damaged('its header is wrong');
  const reader = new NodeReader();
  const materials: Chunk[] = [];
  let textures: string[] = [];
  let root: DagNode | undefined;
  let hasEnd = false;
  for (const chunk of container.chunks()) {
    if ((hasEnd = chunk.tag === FILE.end)) break;
    if (chunk.tag === FILE.textures) textures = Array.from({ length: chunk.u16() }, () => chunk.text());
    else if (chunk.tag === FILE.material) materials.push(chunk);
    else if (chunk.tag === FILE.node && !root) root = reader.node(chunk, 0);
    else reader.unread.push({ what: kindOf(UNREAD_IN_FILE, chunk), node: '' });
  }
  // Only the Blender add-on ends the file outside its container, and only it puts red before blue.
  const isRgb = !hasEnd && file.left > 0;
  return {
    materials: materials.map((chunk) => readMaterial(chunk, textures, isRgb)),
    root: root ?? container.damaged('it has no nodes'),
    unread: reader.unread,
  };
}

function readMaterial(chunk: Chunk, paths: string[], isRgb: boolean): DagMaterial {
  const name = chunk.text();
  const colors = Array.from({ length: 4 }, () => (isRgb ? [...chunk.bytes(3)] : [...chunk.bytes(3)].reverse()));
  const [power] = chunk.floats(1);
  const flags = chunk.u32();
  const slots = Array.from({ length: 16 }, () => paths[chunk.u16()]).slice(0, flags & SIXTEEN_SLOTS ? 16 : 8);
  chunk.skip(16);
  const textures = new Map([...slots.entries()].filter(([, path]) => path));
  const shader = chunk.left ? chunk.text() : '';
  return { name, colors, power, twoSided: !!(flags & TWO_SIDED), textures, shader, script: chunk.text(chunk.left) };
}

class NodeReader {
  readonly unread: Dag['unread'] = [];
  private count = 0;

  node(whole: Chunk, depth: number): DagNode {
    if (depth > DEEPEST) throw new InputError(`Nodes are nested more than ${DEEPEST} deep.`);
    if (this.count++ > LIMITS.modelParts) {
      throw new InputError(`The file has more than ${LIMITS.modelParts.toLocaleString('en')} nodes.`);
    }
    const node: DagNode = { name: '', script: '', materials: [], matrix: IDENTITY, children: [] };
    const unread: string[] = [];
    for (const chunk of whole.chunks()) {
      if (chunk.tag === NODE.data) {
        chunk.skip(8);
        [node.name] = chunk.text(Math.min(255, chunk.left)).split('\0', 1);
      } else if (chunk.tag === NODE.script) node.script = chunk.text(chunk.left);
      else if (chunk.tag === NODE.materials)
        node.materials = Array.from({ length: chunk.left >> 1 }, () => chunk.u16());
      else if (chunk.tag === NODE.matrix) {
        const vector = () => [...chunk.floats(3)] as Vector;
        node.matrix = fromAxes(vector(), vector(), vector(), vector());
      } else if (chunk.tag === NODE.object) readObject(chunk, node, unread);
      else if (chunk.tag === NODE.children) {
        for (const child of chunk.chunks()) {
          if (child.tag === FILE.node) node.children.push(this.node(child, depth + 1));
          else unread.push(kindOf({}, child));
        }
      } else unread.push(kindOf(UNREAD_IN_NODE, chunk));
    }
    for (const what of new Set(unread)) this.unread.push({ what, node: node.name });
    return node;
  }
}

function readObject(object: Chunk, node: DagNode, unread: string[]): void {
  for (const chunk of object.chunks()) {
    const { tag } = chunk;
    if (!node.mesh && (tag === OBJECT.mesh || tag === OBJECT.bigMesh)) node.mesh = readMesh(chunk, tag !== OBJECT.mesh);
    else if (node.mesh && tag === OBJECT.normals) node.mesh.normals = readNormals(chunk, node.mesh);
    // Face flags say only what a modeller's wireframe shows.
    else if (tag !== OBJECT.faceFlags) unread.push(kindOf(UNREAD_IN_OBJECT, chunk));
  }
}
