import { InputError } from '../errors';
import { gather } from '../geometry/weld';
import { formatReader } from './build';
import type { Source } from './format';
import { Growing } from './growing';
import { colorScale, plainMaterial, type ModelMaterial, type ModelMesh, type Stream } from './model';
import { readMtl, unquoted } from './mtl';
import { ObjStatements, type Batch, type Pool } from './obj-statements';
import { quoted, Scanner } from './scanner';

export const readObj = formatReader(async (source) => {
  const obj = new ObjStatements(new Scanner(source.bytes, source.warn));
  if (obj.positions.count === 0) throw new InputError('This is not an OBJ file, or an empty one: it has no vertices.');
  const pools = [obj.positions, obj.uvs, obj.normals];
  for (const { name, count, ahead } of pools.filter((pool) => pool.ahead.index >= pool.count)) {
    source.warn('index/out-of-range', `There is no ${name} ${ahead.index + 1} among the ${count}.`, ahead.line);
  }
  const colors = vertexColors(obj);
  const colorsOf = (values?: Float32Array): Stream[] => (values ? [{ semantic: 'COLOR', width: 3, values }] : []);
  if (obj.groups.size === 0) {
    const { positions, normals } = obj;
    const perVertex = colorsOf(colors);
    if (normals.count === positions.count)
      perVertex.push({ semantic: 'NORMAL', width: 3, values: normals.values.finish() });
    return [{ name: source.name, positions: positions.values.finish(), perVertex, faces: [] }];
  }

  const materials = await readMaterials(obj, source);
  const subsets = new Map(pools.map((pool) => [pool, new Subset(pool)]));
  const meshOf = (name: string, batches: Batch[]): ModelMesh[] => {
    const kept = batches.map((batch) => renumber(batch, subsets)).filter(({ indices }) => indices.length > 0);
    const [positions, uvs, normals] = [...subsets.values()].map((subset) => subset.finish());
    const streams = new Map<Pool, Stream>([
      [obj.uvs, { semantic: 'TEXCOORD', width: 2, values: uvs.values }],
      [obj.normals, { semantic: 'NORMAL', width: 3, values: normals.values }],
    ]);
    const faces = kept
      .filter(({ kind }) => kind !== 'p')
      .map(({ kind, material, counts, indices, pools }) => ({
        material: materials.get(material),
        counts: kind === 'f' ? counts : undefined,
        indices,
        perCorner: pools.slice(1).map((pool) => streams.get(pool)!),
      }));
    const perVertex = colorsOf(colors && gather(colors, 3, positions.picks));
    return kept.length > 0 ? [{ name: name || source.name, positions: positions.values, perVertex, faces }] : [];
  };
  // COLLADA has no primitive for points: they are a mesh of their own, with nothing but vertices.
  return [...obj.groups].flatMap(([name, batches]) =>
    [false, true].flatMap((points) =>
      meshOf(
        name,
        [...batches.values()].filter(({ kind }) => (kind === 'p') === points),
      ),
    ),
  );
});

/** Vertices without a colour, among others with one, are white. */
function vertexColors({ colors, positions }: ObjStatements): Float32Array | undefined {
  if (colors.length === 0) return undefined;
  while (colors.length < positions.values.length) colors.push(NaN);
  const values = colors.finish();
  const scale = colorScale(values);
  return values.map((value) => (Number.isNaN(value) ? 1 : value / scale));
}

async function readMaterials(obj: ObjStatements, source: Source): Promise<Map<string | undefined, ModelMaterial>> {
  const materials = new Map<string | undefined, ModelMaterial>();
  const load = async (path: string) => {
    const bytes = await source.sibling(path);
    for (const material of bytes ? readMtl(bytes, path, source.warn) : []) materials.set(material.name, material);
    return bytes !== undefined;
  };
  for (const [written, line] of obj.libraries) {
    // It is one name with spaces more often than it is several names.
    if (await load(unquoted(written))) continue;
    for (const path of written.split(/(?<=\.mtl"?)\s+/i).map(unquoted)) {
      if (!(await load(path))) source.warn('material/no-library', `${quoted(path)} is not found.`, line);
    }
  }
  for (const [name, line] of obj.materials) {
    if (materials.has(name)) continue;
    source.warn('material/undefined', `No library defines the material ${quoted(name)}, so it is grey.`, line);
    materials.set(name, plainMaterial(name));
  }
  return materials;
}

/** The items of a pool that one mesh uses, numbered afresh. */
class Subset {
  private readonly values: Float32Array;
  private readonly places: Int32Array;
  private picks = new Growing(Uint32Array);

  constructor(private readonly pool: Pool) {
    this.values = pool.values.finish();
    this.places = new Int32Array(pool.count).fill(-1);
  }

  placeOf(index: number): number {
    if (this.places[index] < 0) {
      this.places[index] = this.picks.length;
      this.picks.push(index);
    }
    return this.places[index];
  }

  /** Also starts over, for the next mesh. */
  finish(): { picks: Uint32Array; values: Float32Array } {
    const picks = this.picks.finish();
    for (let i = 0; i < picks.length; i++) this.places[picks[i]] = -1;
    this.picks = new Growing(Uint32Array);
    return { picks, values: gather(this.values, this.pool.width, picks) };
  }
}

/** Drops the elements that lack a vertex. If any UV or normal is lacking, the batch does without them. */
function renumber(batch: Batch, subsets: Map<Pool, Subset>) {
  const counts = batch.counts.finish();
  const indices = batch.indices.finish();
  const stride = batch.pools.length;
  const isWithin = (column: number, from: number, to: number) => {
    const { count } = batch.pools[column];
    for (let at = from + column; at < to; at += stride) if (indices[at] >= count) return false;
    return true;
  };
  const columns = [...batch.pools.keys()].filter((column) => column === 0 || isWithin(column, 0, indices.length));
  const targets = batch.pools.map((pool) => subsets.get(pool)!);
  let elements = 0;
  let written = 0;
  for (let element = 0, at = 0; element < counts.length; element++) {
    const end = at + stride * counts[element];
    if (isWithin(0, at, end)) {
      counts[elements++] = counts[element];
      for (; at < end; at += stride) {
        for (const column of columns) indices[written++] = targets[column].placeOf(indices[at + column]);
      }
    }
    at = end;
  }
  const pools = columns.map((column) => batch.pools[column]);
  return { ...batch, pools, counts: counts.subarray(0, elements), indices: indices.subarray(0, written) };
}
