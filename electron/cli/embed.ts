import { basename, resolve } from 'node:path';
import { UserError } from '../../shared/errors';
import type { XmlDocument } from '../../shared/xml/document';
import { prepareEmbedding, prepareImport } from '../references/embed';
import { rowsOf } from '../references/relink';
import { missingIn, openFile, type Opened } from '../workspace/loader';
import { Workspace } from '../workspace/workspace';
import { applyAndSave, type ChangeOptions } from './change';
import { forEachFile, say } from './command';
import { pathShower } from './paths';

interface Options extends ChangeOptions {
  only?: string[];
  import?: string;
  dryRun?: boolean;
}

export const embed = (file: string, options: Options): Promise<void> =>
  forEachFile([file], options, async () => {
    if (options.only && options.import) throw new UserError('Give --only or --import, not both.');
    const opened = await openFile(resolve(file));
    const workspace = new Workspace(opened);
    const shown = pathShower(opened);
    const { preview, edit } = options.import
      ? await prepareImport(workspace, resolve(options.import))
      : await prepareEmbedding(
          opened,
          options.only?.map((name) => referenced(opened, name)),
        );
    const saved = options.dryRun ? {} : await applyAndSave(file, options, workspace, [edit]);
    const left = options.dryRun || options.only || options.import ? [] : rowsOf(opened);
    for (const { written, state } of left.filter(({ kind, depth }) => kind === 'document' && !depth)) {
      say(
        `"${written}" stays a reference: ${state === 'missing' || state === 'unreadable' ? `it is ${state}` : 'it lacks what is asked of it'}.`,
      );
    }
    const embedded = preview.files.map(({ path, ...rest }) => ({ file: shown(path), ...rest }));
    const [renamed, shared] = [preview.renamed, preview.shared].map((list) =>
      list.map((each) => ({ ...each, file: shown(each.file) })),
    );
    const lines = [
      ...embedded.map(
        ({ file, assets, conversion }) => `${file}: ${assets} assets${conversion ? `; ${conversion}` : ''}`,
      ),
      ...(options.dryRun
        ? preview.renamed.map((each) => `  ${basename(each.file)}: ${each.kind} ${each.from} → ${each.to}`)
        : []),
      ...(embedded.length ? [`Ids renamed: ${renamed.length}. Assets shared: ${shared.length}.`] : []),
    ];
    return { json: { ...saved, embedded, renamed, shared, missing: missingIn(opened) }, text: lines.join('\n') };
  });

/** By the link as it is written, or by a path. */
function referenced({ assets }: Opened, name: string): XmlDocument {
  const reference = assets
    .referencesOf(assets.main)
    .find(({ written, path }) => written === name || path === resolve(name));
  if (reference?.document) return reference.document;
  throw new UserError(
    reference
      ? `"${name}" cannot be embedded: it is no document that can be read.`
      : `The file does not reference "${name}".`,
  );
}
