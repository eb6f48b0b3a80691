import { Growing } from './growing';
import { checkParts } from './model';
import { quoted, type Scanner } from './scanner';

/** Elements of one kind that share a material, and whose corners have the same parts. */
export interface Batch {
  kind: 'f' | 'l' | 'p';
  material?: string;
  /** Which of the pools each corner indexes: positions, then perhaps UVs and normals. */
  pools: Pool[];
  counts: Growing<Int32Array>;
  indices: Growing<Int32Array>;
}

/** The `v`, `vt` or `vn` statements. */
export class Pool {
  readonly values = new Growing(Float32Array);
  /** The highest index that was used ahead of its statement. It is a flaw only if that never comes. */
  ahead = { index: -1, line: 0 };

  constructor(
    readonly name: string,
    readonly width: number,
  ) {}

  get count(): number {
    return this.values.length / this.width;
  }
}

/** They steer a renderer, and hold nothing that is lost. */
const IDLE = new Set(['s', 'mg', 'lod', 'bevel', 'c_interp', 'd_interp', 'shadow_obj', 'trace_obj']);

/** An OBJ file as it is written, with its indices counted from 0. */
export class ObjStatements {
  readonly positions = new Pool('vertex', 3);
  readonly uvs = new Pool('texture vertex', 2);
  readonly normals = new Pool('normal', 3);
  /** Three numbers a vertex, up to the last vertex that has a colour. */
  readonly colors = new Growing(Float32Array);
  readonly groups = new Map<string, Map<string, Batch>>();
  /** Each with the line that first names it. */
  readonly libraries = new Map<string, number>();
  readonly materials = new Map<string, number>();

  private object = '';
  private group = '';
  private material: string | undefined;
  private batch: Batch | undefined;
  private layout = 0;
  private parts = 0;
  private readonly corners: number[] = [];

  constructor(private readonly scanner: Scanner) {
    for (; scanner.seek(); scanner.skipLine()) {
      if (scanner.take('v')) this.readVertex();
      else if (scanner.take('f')) this.readElement('f', 3);
      else if (scanner.take('vn')) for (let i = 0; i < 3; i++) this.normals.values.push(scanner.number());
      else if (scanner.take('vt')) {
        this.uvs.values.push(scanner.number());
        this.uvs.values.push(scanner.more() ? scanner.number() : 0);
      } else this.readOther(scanner.word().toLowerCase());
    }
  }

  private readVertex(): void {
    const { scanner, colors } = this;
    const { values } = this.positions;
    for (let axis = 0; axis < 3; axis++) values.push(scanner.number());
    if (!scanner.more()) return;
    // A fourth number alone is a weight, which matters only to curves.
    const red = scanner.number();
    if (!scanner.more()) return;
    while (colors.length < values.length - 3) colors.push(NaN);
    colors.push(red);
    colors.push(scanner.number());
    colors.push(scanner.number());
  }

  private readOther(keyword: string): void {
    const { scanner } = this;
    if (keyword === 'l') return this.readElement('l', 2);
    if (keyword === 'p') return this.readElement('p', 1);
    const name = scanner.rest();
    const note = (names: Map<string, number>) => names.set(name, names.get(name) ?? scanner.line);
    if (keyword === 'o') [this.object, this.group] = [name, ''];
    else if (keyword === 'g') this.group = name === 'default' ? '' : name;
    else if (keyword === 'mtllib') note(this.libraries);
    else if (keyword === 'usemtl') {
      this.material = /^(\(null\))?$/.test(name) ? undefined : name;
      if (this.material) note(this.materials);
    } else if (/^[vf][tn]?\P{L}/u.test(keyword)) {
      // Passing over a vertex would shift every later index.
      throw scanner.error(`${quoted(keyword)} is not a statement. Only spaces or tabs may separate its values.`);
    } else if (!IDLE.has(keyword)) scanner.warn('format/ignored', `${quoted(keyword)} is not read, and is left out.`);
    this.batch = undefined;
  }

  private readElement(kind: Batch['kind'], least: number): void {
    const { scanner, corners } = this;
    let size = 0;
    let hasUvs = kind !== 'p';
    let hasNormals = kind === 'f';
    let isSound = true;
    while (scanner.more()) {
      const start = scanner.at;
      const position = (corners[size++] = this.readIndex(this.positions));
      if (scanner.at === start) throw scanner.error(`${quoted(scanner.word())} is not an index.`);
      if ((corners[size++] = this.readIndex(this.uvs)) < 0) hasUvs = false;
      if ((corners[size++] = this.readIndex(this.normals)) < 0) hasNormals = false;
      if (position < 0) isSound = false;
    }
    if (size < 3 * least) return scanner.warn('face/too-small', `"${kind}" has too few corners, and is left out.`);
    if (!isSound) return scanner.warn('index/out-of-range', `"${kind}" lacks a vertex, and is left out.`);

    const { counts, indices } = this.batchFor(kind, hasUvs, hasNormals);
    const push = (corner: number) => {
      indices.push(corners[corner]);
      if (hasUvs) indices.push(corners[corner + 1]);
      if (hasNormals) indices.push(corners[corner + 2]);
    };
    if (kind === 'f') counts.push(size / 3);
    for (let corner = kind === 'l' ? 3 : 0; corner < size; corner += 3) {
      if (kind !== 'f') counts.push(least);
      if (kind === 'l') push(corner - 3);
      push(corner);
    }
  }

  /** Negative if there is none. */
  private readIndex(pool: Pool): number {
    const { scanner } = this;
    const written = scanner.slashed();
    if (written === undefined) return -1;
    const index = written < 0 ? pool.count + written : written - 1;
    if (index < 0 || index >= 2 ** 31) {
      scanner.warn('index/out-of-range', `There is no ${pool.name} ${written}.`);
      return -1;
    }
    if (index > pool.ahead.index && index >= pool.count) pool.ahead = { index, line: scanner.line };
    return index;
  }

  private batchFor(kind: Batch['kind'], hasUvs: boolean, hasNormals: boolean): Batch {
    const layout = Number(hasUvs) + 2 * Number(hasNormals);
    if (this.batch?.kind === kind && this.layout === layout) return this.batch;
    const { object, group, material } = this;
    const name = group.startsWith(object) ? group : `${object} ${group}`.trim();
    const batches = this.groups.get(name) ?? new Map<string, Batch>();
    const key = `${kind}${layout}${material ?? ''}`;
    if (!batches.has(key)) checkParts(++this.parts, this.scanner.line);
    this.layout = layout;
    this.batch = batches.get(key) ?? {
      kind,
      material,
      pools: [this.positions, ...(hasUvs ? [this.uvs] : []), ...(hasNormals ? [this.normals] : [])],
      counts: new Growing(Int32Array),
      indices: new Growing(Int32Array),
    };
    this.groups.set(name, batches.set(key, this.batch));
    return this.batch;
  }
}
