import type { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { libraryItems, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { geometryOf, MESH_INSTANCES } from '../collada/binding';
import { frameOf } from '../collada/frame';
import { insert } from '../collada/insert';
import { fingerprintOf, hasFingerprint } from '../collision/fingerprint';
import { compacted } from '../meshing/bundles';
import { copyGeometries } from '../meshing/copy';
import { recut } from '../meshing/cut';
import { surfacesOf, unrolled } from '../meshing/directions';
import { whyUnsortable } from '../meshing/family';
import { isNewer, levelListOf, levelsMarkup, levelsOf } from '../meshing/levels';
import { placesOf, type WrittenMesh } from '../meshing/mesh';
import { readMesh } from '../meshing/read';
import { counting } from '../meshing/rows';
import { simplifierOf, type Simplified } from '../meshing/simplify';
import { surveying, type Survey } from '../meshing/survey';
import { writeMesh } from '../meshing/write';
import { toDigits } from '../numbers';
import { remove, setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { readNumbers } from '../xml/numbers';
import { conditioner } from './conditioner';
import { number, type Values } from './options';

/** At this many times its size, an error is one pixel of a view that is 1080 pixels and 60° high. */
const ONE_PIXEL = 1080 / (2 * Math.tan(Math.PI / 6));

const OPTIONS = {
  levels: number('Levels', 3, { min: 1, max: 8, isWhole: true }),
  ratio: number('Triangles each keeps', 0.5, { min: 0.05, max: 0.9 }),
  error: number('Largest error', 5, { min: 0.01, max: 100, unit: '%' }),
  distance: number('First switch (0 is automatic)', 0, { min: 0, max: 1e6, unit: 'm' }),
  fewest: number('Skip under', 64, { min: 1, max: 1e9, isWhole: true, unit: 'triangles' }),
};

export const lods = conditioner({
  title: 'Levels of detail',
  summary: 'Adds simpler versions of each mesh, with the distances to switch at. The scene still shows the full one.',
  options: OPTIONS,
  async prepare() {
    const { MeshoptSimplifier } = await import('meshoptimizer/simplifier');
    await MeshoptSimplifier.ready;
    return MeshoptSimplifier;
  },
  run: (context, options, library) =>
    surveying(context, function* (survey) {
      const { assets } = context;
      const all = assets.own.flatMap((document) => libraryItems(document, 'geometry'));
      const levels = new Set(all.flatMap((full) => levelsOf(assets, full).map(({ geometry }) => geometry)));
      const drawn = drawnGeometries(assets);
      for (const geometry of all) {
        if (levels.has(geometry) || !drawn.has(geometry) || !geometry.child('mesh')) continue;
        const mesh = readMesh(assets, geometry);
        if (typeof mesh === 'string') survey.leave(geometry, mesh);
        else yield* addLevels(survey, library, mesh, options);
      }
    }),
});

/** Not morph targets, and not the shapes of physics. */
function drawnGeometries(assets: Assets): Set<XmlElement | undefined> {
  const parts = assets.own.flatMap(({ root }) => root.subtree());
  const instances = parts.filter(({ name, parent }) => MESH_INSTANCES.includes(name) && parent?.name === 'node');
  return new Set(instances.map((instance) => geometryOf(assets, instance)));
}

function* addLevels(
  survey: Survey,
  library: typeof MeshoptSimplifier,
  mesh: WrittenMesh,
  options: Values<typeof OPTIONS>,
): Steps {
  const { geometry } = mesh;
  const surfaces = surfacesOf(mesh);
  const positions = unrolled(surfaces, 3, (faces) => placesOf(mesh, faces));
  const full = { positions, indices: counting(positions.length / 3) };
  const [old, settings] = [levelListOf(geometry), Object.values(options).join(' ')];
  const built = old?.child('built');
  if (built?.attribute('settings') === settings && hasFingerprint(full, readNumbers(built))) return;
  const reason = old && isNewer(old) ? 'a newer Daedal made its levels' : whyUnsortable(mesh);
  if (reason) return survey.leave(geometry, reason);
  yield* dropLevels(survey, geometry);
  let triangles = positions.length / 9;
  if (triangles < options.fewest) return survey.leave(geometry, `there are fewer than ${options.fewest} triangles`);

  const fingerprint = fingerprintOf(full);
  const size = Math.hypot(...[1, 2, 3].map((axis) => fingerprint[axis + 3] - fingerprint[axis]));
  const simplify = simplifierOf(library, mesh, surfaces);
  const { meter } = frameOf(geometry);
  const entries = [];
  let distance = size * meter;
  for (let level = 1; level <= options.levels; level++) {
    const simpler = simplify(options.ratio ** level, (size * options.error) / 100);
    if (!simpler.triangles || simpler.triangles > (triangles * (1 + options.ratio)) / 2) break;
    ({ triangles } = simpler);
    distance = options.distance * 2 ** (level - 1) || Math.max(1.5 * distance, ONE_PIXEL * simpler.error * meter);
    const url = survey.assets.urlTo(geometry.document, yield* addLevel(survey, mesh, simpler, level));
    entries.push({ url, triangles, distance: toDigits(distance, options.distance ? 8 : 3) });
  }
  if (entries.length < options.levels)
    survey.tell(
      geometry,
      `${entries.length ? 'Fewer' : 'No'} levels were made, since the error, seams or materials allow no more`,
    );
  if (entries.length) yield* insert(geometry, levelsMarkup(entries, settings, fingerprint));
}

/** A level that something else has come to show stays, as a mesh of its own. */
function* dropLevels({ assets }: Survey, full: XmlElement): Steps {
  const levels = levelsOf(assets, full);
  const extra = levelListOf(full)?.closest('extra');
  if (!extra) return;
  const drawn = drawnGeometries(assets);
  yield* remove(extra);
  for (const { geometry } of levels)
    if (!drawn.has(geometry) && geometry.document === full.document) yield* remove(geometry);
}

function* addLevel(survey: Survey, full: WrittenMesh, { cuts }: Simplified, level: number): Steps<XmlElement> {
  const [copy] = yield* copyGeometries(survey.assets, [full.geometry], `_LOD${level}`);
  yield* setAttribute(copy, 'name', `${nameOf(full.geometry)}_LOD${level}`);
  const mesh = readMesh(survey.assets, copy);
  if (typeof mesh === 'string') throw new Error(`The copy of a sound mesh is broken: ${mesh}.`);
  const groups = mesh.groups.map((faces, at) => {
    const cut = cuts.get(full.groups[at]);
    return cut ? recut(faces, cut) : faces;
  });
  // The skin and the morph of the full mesh serve its levels too, if those number their vertices alike.
  const keepsVertices = survey.isDeformed(full.geometry) || Boolean(survey.whyFixed(mesh));
  yield* writeMesh(survey, mesh, compacted({ ...mesh, groups }, keepsVertices));
  return copy;
}
