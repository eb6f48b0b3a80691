import { basename } from 'node:path';
import type { Moment, Player } from '../../shared/animation/player';
import { libraryItems } from '../../shared/collada/asset';
import { undrawnKind } from '../../shared/collada/findings';
import { frameOf } from '../../shared/collada/frame';
import { toDigits } from '../../shared/numbers';
import { ownerOf } from '../../shared/ownership/owner';
import { Measurement } from '../../shared/scene/measure';
import { missingIn, openFile } from '../workspace/loader';
import { SceneView } from '../workspace/view';
import { pathShower } from './paths';

export async function factsOf(path: string, bytes?: Uint8Array, moment?: Moment) {
  const opened = await openFile(path, bytes);
  const { assets, loader } = opened;
  const measurement = new Measurement(moment);
  // Each mesh is measured and dropped, so that memory holds little more than the file.
  const view = new SceneView(opened, {
    update: (update) => measurement.expect(update),
    mesh: (mesh) => measurement.add(mesh),
  });
  await view.show();
  const shown = pathShower(opened);
  const references = loader.references(assets).map(([, reference]) => reference);
  const distinct = (texts: string[]) => [...new Set(texts)];
  const { root } = assets.main;
  const { unit, meter, upAxis } = frameOf(root);
  return {
    version: root.attribute('version') ?? null,
    owner: ownerOf(root) ?? null,
    unit: { name: unit, meter },
    upAxis,
    ...measurement.result(),
    animation: animationFacts(measurement.player),
    textures: distinct(measurement.scene.all('image').flatMap((image) => (image.path ? shown(image.path) : []))),
    missing: missingIn(opened),
    guessed: references.flatMap(({ written, path, guessed }) =>
      path && guessed ? { written, found: shown(path) } : [],
    ),
    undrawn: libraryItems(assets.main).flatMap((item) =>
      undrawnKind(item) ? { kind: undrawnKind(item), id: item.id } : [],
    ),
    diagnostics: view.diagnostics().map(({ code, severity, file, line, element, message }) => {
      return {
        code,
        severity,
        file: shown(file) || basename(file),
        line,
        element: assets.keys.find(element ?? -1)?.name,
        message,
      };
    }),
  };
}

function animationFacts({ isEmpty, programme, clips }: Player) {
  if (isEmpty) return null;
  const { tracks, unmatched, start, end } = programme;
  return {
    start,
    end,
    channels: tracks.length,
    unmatched: unmatched.map(({ address }) => address),
    clips: clips.map(({ id, name, start, end }) => ({ id, name, start, end })),
  };
}

export function inWords(file: string, facts: Awaited<ReturnType<typeof factsOf>>): string {
  const { bounds, unit, animation } = facts;
  const size = bounds?.max.map((end, axis) => toDigits(end - bounds.min[axis], 4)).join(' × ');
  const rows = {
    format: `COLLADA ${facts.version ?? ''}`,
    owner: facts.owner,
    unit: `${unit.name} (${unit.meter} m), ${facts.upAxis[0]} up`,
    nodes: facts.nodes,
    triangles: facts.triangles,
    lines: facts.lines,
    points: facts.points,
    size: size ? `${size} m` : 'nothing to draw',
    animation:
      animation &&
      `${animation.channels} channels, ${[animation.start, animation.end].map((time) => Number(time.toFixed(3))).join(' to ')} s`,
    clips: animation?.clips.map(({ name }) => name).join(', '),
    unmatched: animation?.unmatched.join(', '),
    textures: facts.textures.join(', '),
    missing: facts.missing.join(', '),
  };
  const table = Object.entries(rows).flatMap(([name, value]) =>
    value ? `  ${name.padEnd(10)} ${value.toLocaleString('en')}` : [],
  );
  const problems = facts.diagnostics.map(
    (each) => `  ${each.severity}: ${each.file}${each.line ? `:${each.line}` : ''}: ${each.message}`,
  );
  return [file, ...table, ...problems].join('\n');
}
