import { relative, sep } from 'node:path';
import { fileName, percentDecode } from '../../../../shared/collada/uri';
import type { PipelineStep } from '../../../../shared/edits/condition';
import { Rejection, UserError } from '../../../../shared/errors';
import type { Pixels } from '../../../../shared/formats/write/subject';
import { kept } from '../../../../shared/kept';
import { THUMBNAIL_SIDE } from '../../../../shared/library/making';
import { exporterOf, ownerOf } from '../../../../shared/ownership/owner';
import { DAEDAL, toolName } from '../../../../shared/ownership/tools';
import type { Signature } from '../../../../shared/ownership/transfer';
import { Scene } from '../../../../shared/scene/scene';
import { drawThumbnail, faceImages } from '../../../../shared/thumbnail/draw';
import { shrunk } from '../../../../shared/thumbnail/shrink';
import { withValidation } from '../../../../shared/validate/verdict';
import { setText, type Steps } from '../../../../shared/xml/compose';
import type { Key } from '../../../../shared/xml/key';
import { reportOn } from '../../../cli/validate';
import { prepareExport } from '../../../convert/export';
import { destinationFile } from '../../../files/destinations';
import { extensionOf } from '../../../files/extension';
import { hashOf } from '../../../files/hash';
import type { FileWrites } from '../../../files/write';
import { diskOf } from '../../../workspace/disk';
import { openFile, type Opened } from '../../../workspace/loader';
import { filesToSave } from '../../../workspace/save';
import { SceneView } from '../../../workspace/view';
import { Workspace } from '../../../workspace/workspace';
import type { Terms } from '../facts';
import { machineFault, write, writeThumbnail } from './files';
import { inputFile, inputsFolder, outputFile, type Job, type Result } from './job';

const MOST_DIAGNOSTICS = 50;
const MOST_TERMS = 5000;
const MOST_PICTURES = 200;
const RANK = ['error', 'warning', 'info'];

const NO_TIME = new Date(0);

/** It signs without a person or a time, so that the same revision gives the same bytes on every machine. */
class Impersonal extends Workspace {
  override get signature(): Signature {
    return { author: DAEDAL, tool: DAEDAL, time: NO_TIME };
  }
}

export async function processModel(job: Job, result: Result): Promise<void> {
  const opened = await openFile(inputFile(job, job.inputs[0].home));
  await inspect(job, opened, result);
  const error = result.facts.diagnostics.find(({ severity }) => severity === 'error');
  if (error) {
    const isOwn = error.file === job.inputs[0].home;
    const place = isOwn ? error.line && `Line ${error.line}` : `In ${error.file}`;
    throw new Rejection(place ? `${place}: ${error.message}` : error.message);
  }
  if (!job.steps?.length) return;
  for (const [file, pieces] of await conditioned(job, job.steps, opened, result.notes)) {
    if (!pieces) continue;
    const path = pathIn(job, file);
    await write(outputFile(job, path), pieces);
    result.files.push(path);
  }
}

const pathIn = (job: Job, file: string) => relative(inputsFolder(job), file).replaceAll(sep, '/');

async function inspect(job: Job, opened: Opened, result: Result): Promise<void> {
  const scene = new Scene();
  const view = new SceneView(opened, {
    update: (update) => scene.apply(update),
    mesh: (mesh) => scene.apply({ items: [mesh] }),
  });
  await view.show();
  const found = withValidation(view.diagnostics(), (await reportOn(opened)).diagnostics);
  const diagnostics = found
    .sort((a, b) => RANK.indexOf(a.severity) - RANK.indexOf(b.severity))
    .slice(0, MOST_DIAGNOSTICS)
    .map(({ code, severity, message, file, line }) => ({ code, severity, message, file: pathIn(job, file), line }));
  const { main } = opened.assets;
  const tools =
    opened.form === 'imported' ? {} : { owner: ownerOf(main.root), exporter: exporterOf(main) || undefined };
  result.facts = { triangles: trianglesIn(scene), diagnostics, ...tools };
  result.terms = termsIn(opened);
  const pictures = await picturesOf(opened, faceImages(scene));
  const picture = drawThumbnail(scene, pictures, THUMBNAIL_SIDE, toolName(exporterOf(main)) === 'Blender');
  if (picture) await writeThumbnail(job, picture);
}

function trianglesIn(scene: Scene): number {
  let count = 0;
  for (const instance of (scene.root?.subtree() ?? []).flatMap(({ node }) => node.instances)) {
    const parts = instance.kind === 'mesh' ? scene.get('mesh', instance.target)?.parts : undefined;
    for (const { mode, indices } of parts ?? []) if (mode === 'triangles') count += indices.length / 3;
  }
  return count;
}

/** The file's own, also those that its scene does not show. */
function termsIn({ assets }: Opened): Terms {
  const names = (tag: string) =>
    assets.own
      .flatMap(({ elements }) => elements.filter(({ name }) => name === tag))
      .flatMap((element) => [element.attribute('name') ?? element.id ?? []].flat());
  const images = assets.own.flatMap((document) => assets.referencesOf(document)).filter(({ kind }) => kind === 'image');
  const files = images.map(({ written }) => fileName(percentDecode(written)));
  const few = (all: string[]) => [...new Set(all)].slice(0, MOST_TERMS);
  return { material: few(names('material')), node: few(names('node')), texture: few([...files, ...names('image')]) };
}

/** By the hash of their files, since the models of one check-in tend to share their textures. */
const smallPictures = new Map<string, Promise<Pixels>>();

async function picturesOf(opened: Opened, images: Key[]): Promise<Map<Key, Pixels>> {
  if (smallPictures.size > MOST_PICTURES) smallPictures.clear();
  const [disk, pictures] = [diskOf(opened), new Map<Key, Pixels>()];
  for (const image of images) {
    try {
      const [bytes, { decode }] = [await disk.image(image), await import('../../../../shared/textures/magick')];
      const small = async () => shrunk(await decode(disk, bytes), 2 * THUMBNAIL_SIDE);
      pictures.set(image, await kept(smallPictures, hashOf([bytes]), small));
    } catch (error) {
      // Validation tells of a missing texture, and a damaged one is an asset of its own.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return pictures;
}

/** Another format is given the time at which it was read. */
function* undated({ assets }: Opened): Steps {
  for (const name of ['created', 'modified']) {
    const date = assets.main.root.child('asset', name);
    if (date) yield* setText(date, NO_TIME.toISOString().replace(/\.\d+/, ''));
  }
}

async function conditioned(job: Job, steps: PipelineStep[], opened: Opened, notes: string[]): Promise<FileWrites> {
  for (const { options } of steps) if (options?.for) await destinationFile(String(options.for)).catch(machineFault);
  const workspace = new Impersonal(opened);
  await workspace.leaveDagor();
  if (workspace.isImported) await workspace.complete(undated(opened));
  const edits = steps.filter(({ step }) => step !== 'convert').map((step) => ({ kind: 'condition' as const, ...step }));
  const done = await workspace.edit(edits, { proceed: async () => true, take: async () => 'file' });
  notes.push(...(done.notes ?? []));
  if (opened.assets.own.length > 1) notes.push('Of the models in the archive, only the first goes into the game.');
  const output = inputFile(job, job.inputs[0].built);
  if (extensionOf(output) !== 'glb') return filesToSave(opened, output);
  // An export refuses to replace what it is made from.
  const { writes, losses } = await prepareExport(workspace, `${output}.out.glb`);
  notes.push(...losses);
  return new Map([[output, writes.get(`${output}.out.glb`)!]]);
}
