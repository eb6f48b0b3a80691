import { basename } from 'node:path';
import type { Edit } from '../../shared/edits';
import { UserError } from '../../shared/errors';
import {
  filesNeeded,
  planEmbedding,
  planImport,
  previewOf,
  type EmbedPlan,
  type EmbedPreview,
} from '../../shared/references/embed-plan';
import type { XmlDocument } from '../../shared/xml/document';
import { openFile, type Opened } from '../workspace/loader';
import type { Workspace } from '../workspace/workspace';
import { carry } from './carry';

export interface Prepared {
  preview: EmbedPreview;
  edit: Edit;
}

/** Without `chosen`, for all references. */
export async function prepareEmbedding(
  opened: Opened,
  chosen?: readonly XmlDocument[],
  isExact = false,
): Promise<Prepared> {
  const plan = planEmbedding(opened.assets, chosen, isExact);
  const documents = chosen?.map(({ root }) => root.key);
  return {
    preview: previewOf(opened.assets, plan),
    edit: { kind: 'embed', documents, isExact, carried: await carriedFor(plan, opened, opened) },
  };
}

export async function prepareImport({ opened, assets, sources }: Workspace, path: string): Promise<Prepared> {
  const source = await openFile(path);
  if (source.assets.main.path === assets.main.path)
    throw new UserError(`${basename(path)} cannot be imported into itself.`);
  sources.set(path, source.assets);
  const plan = planImport(assets, source.assets);
  return {
    preview: previewOf(assets, plan),
    edit: { kind: 'importFile', source: path, carried: await carriedFor(plan, source, opened) },
  };
}

export async function prepareReference(workspace: Workspace, path: string): Promise<Edit> {
  if (workspace.opened.form === 'archive') {
    throw new UserError(
      `An archive cannot reference ${basename(path)}, which is outside it. Import that file instead.`,
    );
  }
  await workspace.openSource(path);
  return { kind: 'addReference', source: path };
}

function carriedFor(plan: EmbedPlan, source: Opened, { assets, loader }: Opened) {
  const paths = filesNeeded(plan).flatMap(({ kind, path }) => (kind === 'document' ? [] : path));
  return carry(source.loader.tree, paths, { tree: loader.tree, path: assets.main.path });
}
