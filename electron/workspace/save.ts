import { dirname, join, parse } from 'node:path';
import { isImagePath, linkOf, setLink } from '../../shared/collada/links';
import { isAbsoluteLink } from '../../shared/collada/paths';
import { percentDecode, relativeUri } from '../../shared/collada/uri';
import { UserError } from '../../shared/errors';
import { concat } from '../../shared/xml/bytes';
import { setAttribute, type Steps } from '../../shared/xml/compose';
import type { XmlDocument } from '../../shared/xml/document';
import { apply } from '../../shared/xml/primitives';
import { baseFolder, statedPath } from '../files/locate';
import type { FileWrites } from '../files/write';
import { unwind } from './history';
import { extensionOf, type Opened } from './loader';

/** What to write so that the workspace is stored at `path`. That file comes first. */
export async function filesToSave(opened: Opened, path: string): Promise<FileWrites> {
  const { assets, form } = opened;
  const keepsType = form !== 'imported' && extensionOf(path) === extensionOf(opened.origin);
  if (!keepsType && extensionOf(path) !== 'dae')
    throw new UserError(`${path} was not saved. Give it the extension .dae.`);
  if (form === 'archive' && (extensionOf(path) !== 'dae' || path === opened.origin))
    return new Map([[path, [await repacked(opened)]]]);
  const { moved, files } = await unpacked(opened, path);
  const others = [...assets.files].map(([file, bytes]) => [file, bytes && [bytes]] as const);
  return new Map([[path, relocated(opened, assets.main, path, moved)], ...files, ...others]);
}

const isEdited = (document: XmlDocument) => document.revision > 0;

/** Writes changed members into their archives, from the innermost out. */
async function repacked({ assets, loader: { tree }, snapshot }: Opened): Promise<Uint8Array> {
  const changed = new Map(assets.files);
  for (const document of assets.own.filter(isEdited)) {
    const bytes = concat(document.pieces());
    if (Buffer.compare(bytes, await tree.read(document.path))) changed.set(document.path, bytes);
  }
  const outermost = (path: string): ReturnType<typeof tree.memberOf> => {
    const member = tree.memberOf(path);
    return (member && outermost(member.root)) ?? member;
  };
  async function write(holder: NonNullable<ReturnType<typeof tree.memberOf>>): Promise<Uint8Array> {
    const members = new Map<string, Uint8Array | null>();
    for (const [path, bytes] of changed) {
      const member = tree.memberOf(path);
      const outer = member && tree.memberOf(member.root);
      if (member?.root === holder.root) members.set(member.name, bytes);
      else if (member && outer?.root === holder.root) members.set(outer.name, await write(member));
    }
    return holder.archive.write(members);
  }
  const top = outermost(assets.main.path);
  return top ? write(top) : snapshot.pieces[0];
}

/** An archive saved as a plain file leaves what it references in a folder beside that file. */
async function unpacked({ assets, loader }: Opened, path: string) {
  const moved = new Map([[assets.main.path, path]]);
  const files = new Map<string, Uint8Array[]>();
  for (const [, { path: file }] of loader.references(assets)) {
    const member = file && !moved.has(file) && loader.tree.memberOf(file);
    if (!member || member.root !== loader.tree.memberOf(assets.main.path)?.root) continue;
    const target = join(dirname(path), `${parse(path).name}_files`, member.name);
    moved.set(file, target);
    files.set(
      target,
      assets.own.find((document) => document.path === file)?.pieces() ?? [await loader.tree.read(file)],
    );
  }
  return { moved, files };
}

/**
 * The document's bytes, with links that resolve from `path`. The links are changed for the moment only,
 * so that whatever undo brings back later is still relative to the same folder.
 */
function relocated(opened: Opened, document: XmlDocument, path: string, moved: Map<string, string>): Uint8Array[] {
  if (path === document.path) return document.pieces();
  const inverses = [];
  try {
    for (const primitive of rebase(opened, document, path, moved)) inverses.push(apply(opened.assets, primitive));
    return document.pieces();
  } finally {
    unwind(opened.assets, inverses);
  }
}

function* rebase(
  { assets, loader, form }: Opened,
  document: XmlDocument,
  path: string,
  moved: Map<string, string>,
): Steps {
  const base = baseFolder(document.path, document.root.attribute('xml:base'));
  const staysInFolder = dirname(path) === dirname(document.path);
  for (const [reference, elements] of loader.uses) {
    const { written } = reference;
    const target = moved.get(reference.path ?? '');
    const isUnaffected =
      staysInFolder || (isAbsoluteLink(written) && !reference.guessed) || (form === 'archive' && !reference.path);
    const file = target ?? (isUnaffected ? undefined : (reference.path ?? statedPath(base, percentDecode(written))));
    for (const element of file ? elements : []) {
      const url =
        element.document === document && assets.keys.find(element.key) === element ? linkOf(element) : undefined;
      if (!file || url === undefined || assets.fileNamedBy(element)?.written !== written) continue;
      const from = staysInFolder ? join(base, parse(path).base) : path;
      yield* setLink(element, relativeUri(from, file) + (isImagePath(element) ? '' : url.trim().slice(written.length)));
    }
  }
  if (!staysInFolder) yield* setAttribute(document.root, 'xml:base', undefined);
}
