import { NEUTRAL } from '../scene/transform';
import type { Instance, SceneNode, SceneUpdate, Transform, TransformKind } from '../scene/types';

/** An update with its nodes in flat arrays. Copying 50,000 small objects between processes takes ten times as long. */
export interface PackedUpdate extends SceneUpdate {
  nodes: {
    count: number;
    /** Keys, lengths and the like, in the order that `pack` writes them. */
    integers: Int32Array;
    values: Float64Array;
    /** Names and ids, end to end. */
    text: string;
    /** Whatever is rare, repeated or irregular. `integers` refers to these by index. */
    others: unknown[];
  };
}

const KINDS = Object.keys(NEUTRAL) as TransformKind[];
/** A copy of an array that holds fractions is made once. One that starts with integers is made again at the first. */
const BLANKS = KINDS.map((kind) => Array.from(NEUTRAL[kind], () => 0.5));
const ABSENT = -1;
const NONE: never[] = [];

/** What each node has, whatever its lists hold. */
const INTEGERS_PER_NODE = 11;

export function pack(update: SceneUpdate): PackedUpdate {
  const nodes = update.items.filter((item) => item.kind === 'node');
  let [integerCount, valueCount] = [0, 0];
  for (const { transforms, instances, children } of nodes) {
    integerCount += INTEGERS_PER_NODE + 2 * (transforms.length + instances.length) + children.length;
    for (const transform of transforms) valueCount += transform.values.length;
  }
  const integers = new Int32Array(integerCount);
  const values = new Float64Array(valueCount);
  const texts: string[] = [];
  const others = new Map<unknown, number>();
  let [at, valueAt] = [0, 0];
  const put = (integer: number) => void (integers[at++] = integer);
  const putOther = (value: unknown) =>
    put(value === undefined ? ABSENT : (others.get(value) ?? others.set(value, others.size).size - 1));
  function putNode(node: SceneNode): void {
    const { name, id, transforms, instances, children } = node;
    texts.push(name, id ?? '');
    put(node.key);
    put(name.length);
    put(id?.length ?? ABSENT);
    putOther(node.owner);
    putOther(node.reference);
    // Only joints have bones, so one stands for its role.
    putOther(node.bone ?? node.role);
    putOther(node.frame);
    putOther(node.layers);
    put(transforms.length);
    for (const { key, kind, values: numbers } of transforms) {
      put(key);
      put(KINDS.indexOf(kind));
      values.set(numbers, valueAt);
      valueAt += numbers.length;
    }
    put(instances.length);
    for (const instance of instances) {
      const isPlain = instance.kind === 'node' && !instance.frame;
      put(isPlain ? instance.key : ABSENT);
      if (isPlain) put(instance.target);
      else putOther(instance);
    }
    put(children.length);
    children.forEach(put);
  }
  nodes.forEach(putNode);
  return {
    ...update,
    items: update.items.filter(({ kind }) => kind !== 'node'),
    nodes: { count: nodes.length, integers, values, text: texts.join(''), others: [...others.keys()] },
  };
}

export function unpack({ nodes, ...update }: PackedUpdate): SceneUpdate {
  const reader = new NodeReader(nodes);
  const items = [...update.items];
  for (let index = 0; index < nodes.count; index++) items.push(reader.node());
  return { ...update, items };
}

/** A class, since code that is compiled for one update's closures is of no use for the next one's. */
class NodeReader {
  private at = 0;
  private valueAt = 0;
  private textAt = 0;

  constructor(private readonly packed: PackedUpdate['nodes']) {}

  node(): SceneNode {
    const node: SceneNode = {
      kind: 'node',
      key: this.next(),
      name: this.word() ?? '',
      id: this.word(),
      owner: this.other(),
      reference: this.other(),
      role: this.other(),
      frame: this.other(),
      layers: this.other(),
      transforms: this.list(this.transform),
      instances: this.list(this.instance),
      children: this.list(this.next),
    };
    return typeof node.role === 'string' ? node : { ...node, role: 'joint', bone: node.role };
  }

  private next(): number {
    return this.packed.integers[this.at++];
  }

  private other<Value>(): Value {
    const index = this.next();
    return (index === ABSENT ? undefined : this.packed.others[index]) as Value;
  }

  private word(): string | undefined {
    const length = this.next();
    return length === ABSENT ? undefined : this.packed.text.slice(this.textAt, (this.textAt += length));
  }

  private list<Item>(read: (this: this) => Item): Item[] {
    const length = this.next();
    if (length < 2) return length ? [read.call(this)] : NONE;
    const items = [read.call(this)];
    while (items.length < length) items.push(read.call(this));
    return items;
  }

  private transform(): Transform {
    const key = this.next();
    const kind = this.next();
    const values = BLANKS[kind].slice();
    for (let index = 0; index < values.length; index++) values[index] = this.packed.values[this.valueAt++];
    return { key, kind: KINDS[kind], values };
  }

  private instance(): Instance {
    const key = this.next();
    return key === ABSENT ? this.other() : { kind: 'node', key, target: this.next() };
  }
}
