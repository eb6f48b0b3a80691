import { InputError } from '../errors';
import { fewInWords } from '../words';
import { formatReader } from './build';
import type { Source } from './format';
import { Growing } from './growing';
import { colorScale, plainMaterial, type Faces, type ModelMaterial, type Stream } from './model';
import { readBody, readHeader, type PlyElement, type Property } from './ply-elements';
import { quoted, Scanner } from './scanner';

const INDEX_LISTS = ['vertex_indices', 'vertex_index'];
const SPELLINGS: Record<Stream['semantic'], string[]> = {
  NORMAL: ['nx ny nz', 'normal_x normal_y normal_z'],
  TEXCOORD: ['s t', 'u v', 'texture_u texture_v', 'texture_s texture_t'],
  COLOR: ['red green blue alpha', 'red green blue', 'r g b a', 'r g b', 'diffuse_red diffuse_green diffuse_blue'],
};

export const readPly = formatReader(({ bytes, name, warn }) => {
  const scanner = new Scanner(bytes, warn);
  const header = readHeader(scanner);
  readBody(scanner, header, warn);
  const named = (wanted: string) => header.elements.filter((element) => element.name === wanted);

  const [vertex] = named('vertex');
  const axes = vertex && takeScalars(vertex, 'x y z');
  if (!axes) throw new InputError('The file has no "vertex" element with x, y and z.');
  const perVertex = takeStreams(vertex, ['NORMAL', 'TEXCOORD', 'COLOR']);
  const materials = header.textures.map((path) => ({
    ...plainMaterial(path.replace(/\.\w+$/, '')),
    textures: { diffuse: { path } },
  }));
  const context = { vertices: vertex.count, materials, warn };
  const faces = [
    ...named('face').flatMap((element) => polygons(element, context)),
    ...named('tristrips').flatMap((element) => strips(element, context)),
    ...named('edge').flatMap((element) => edges(element, context)),
  ].filter(({ indices }) => indices.length > 0);

  const left = header.elements.flatMap((element) =>
    element.count > 0 ? element.properties.map((property) => quoted(`${element.name} ${property.name}`)) : [],
  );
  if (left.length > 0) {
    warn('format/unused', `These properties are left out: ${fewInWords(left, 8)}.`);
  }
  return vertex.count > 0 ? [{ name, positions: interleave(axes, vertex.count), perVertex, faces }] : [];
});

interface Context {
  vertices: number;
  materials: ModelMaterial[];
  warn: Source['warn'];
}

/** Removes the properties if all are there, so that what remains at the end is what went unused. */
function takeScalars(element: PlyElement, names: string): Property[] | undefined {
  const found = names.split(' ').map((name) => element.properties.find((one) => one.name === name && !one.list));
  if (!found.every((property) => property !== undefined)) return undefined;
  element.properties = element.properties.filter((property) => !found.includes(property));
  return found;
}

function takeList(element: PlyElement, names: string[]) {
  const index = element.properties.findIndex(({ name, list }) => list && names.includes(name));
  if (index < 0) return undefined;
  const [{ values, list }] = element.properties.splice(index, 1);
  return { values: values.finish(), lengths: list!.lengths.finish() };
}

function takeStreams(element: PlyElement, semantics: Stream['semantic'][]): Stream[] {
  return semantics.flatMap((semantic) => {
    for (const names of SPELLINGS[semantic]) {
      const properties = takeScalars(element, names);
      if (!properties) continue;
      const values = interleave(properties, element.count);
      const { full, size } = properties[0].type;
      const scale = semantic === 'COLOR' ? (full ?? colorScale(values)) : size <= 2 ? full! : 1;
      if (scale !== 1) for (let i = 0; i < values.length; i++) values[i] /= scale;
      return [{ semantic, width: properties.length, values }];
    }
    return [];
  });
}

function interleave(properties: Property[], count: number): Float32Array {
  const out = new Float32Array(count * properties.length);
  properties.forEach((property, column) => {
    const values = property.values.finish();
    for (let i = 0; i < count; i++) out[i * properties.length + column] = values[i];
  });
  return out;
}

/** Whether the corners are all vertices of the file. Warns if not. */
function areVertices(values: ArrayLike<number>, from: number, to: number, context: Context, line?: number): boolean {
  for (let i = from; i < to; i++) {
    if (values[i] >>> 0 === values[i] && values[i] < context.vertices) continue;
    const message = `There is no vertex ${values[i]} among the ${context.vertices}, so what uses it is left out.`;
    context.warn('index/out-of-range', message, line);
    return false;
  }
  return true;
}

function polygons(element: PlyElement, context: Context): Faces[] {
  const corners = takeList(element, INDEX_LISTS);
  if (!corners && element.count === 0) return [];
  if (!corners) throw new InputError('The faces have no list named "vertex_indices".', element.line);
  const perFace = takeStreams(element, ['NORMAL', 'COLOR']);
  const uvs = takeList(element, ['texcoord']);
  const textureOf = takeScalars(element, 'texnumber')?.[0].values.finish();
  const uvValues = new Growing(Float32Array);
  const batches = new Map<ModelMaterial | undefined, { counts: Growing<Int32Array>; indices: Growing<Int32Array> }>();

  for (
    let face = 0, at = 0, uvAt = 0;
    face < element.count;
    at += corners.lengths[face], uvAt += uvs?.lengths[face] ?? 0, face++
  ) {
    const count = corners.lengths[face];
    const line = element.line && element.line + face;
    if (count < 3) context.warn('face/too-small', 'A face with fewer than three corners is left out.', line);
    if (count < 3 || !areVertices(corners.values, at, at + count, context, line)) continue;
    const material = context.materials[textureOf?.[face] ?? 0];
    if (!batches.has(material))
      batches.set(material, { counts: new Growing(Int32Array), indices: new Growing(Int32Array) });
    const { counts, indices } = batches.get(material)!;
    counts.push(count);
    for (let corner = 0; corner < count; corner++) {
      indices.push(corners.values[at + corner]);
      for (let i = 0; i < perFace.length; i++) indices.push(face);
      if (!uvs) continue;
      indices.push(uvValues.length / 2);
      for (let i = 2 * corner; i < 2 * corner + 2; i++) uvValues.push(i < uvs.lengths[face] ? uvs.values[uvAt + i] : 0);
    }
  }
  const perCorner: Stream[] = uvs
    ? [...perFace, { semantic: 'TEXCOORD', width: 2, values: uvValues.finish() }]
    : perFace;
  return [...batches].map(([material, { counts, indices }]) => ({
    material,
    counts: counts.finish(),
    indices: indices.finish(),
    perCorner,
  }));
}

/** As triangles: a scan has a strip for every few faces, and COLLADA would spend an element on each. */
function strips(element: PlyElement, context: Context): Faces[] {
  const list = takeList(element, INDEX_LISTS);
  if (!list) return [];
  const { values, lengths } = list;
  const indices = new Growing(Int32Array);
  for (let record = 0, at = 0; record < element.count; record++) {
    for (let end = at + lengths[record], run = 0; at < end; at++) {
      run = (values[at] | 0) === -1 ? 0 : run + 1;
      if (run < 3 || !areVertices(values, at - 2, at + 1, context, element.line && element.line + record)) continue;
      indices.push(values[at - 1 - (run % 2)]);
      indices.push(values[at - 2 + (run % 2)]);
      indices.push(values[at]);
    }
  }
  const counts = new Int32Array(indices.length / 3).fill(3);
  return [{ material: context.materials[0], counts, indices: indices.finish(), perCorner: [] }];
}

function edges(element: PlyElement, context: Context): Faces[] {
  const ends = takeScalars(element, 'vertex1 vertex2')?.map(({ values }) => values.finish());
  if (!ends) return [];
  const perCorner = takeStreams(element, ['COLOR']);
  const indices = new Growing(Int32Array);
  for (let edge = 0; edge < element.count; edge++) {
    const pair = [ends[0][edge], ends[1][edge]];
    if (!areVertices(pair, 0, 2, context, element.line && element.line + edge)) continue;
    for (const vertex of pair) {
      indices.push(vertex);
      if (perCorner.length > 0) indices.push(edge);
    }
  }
  return [{ indices: indices.finish(), perCorner }];
}
