import { nameOf } from '../collada/asset';
import { dataBytes, hexBytes, hexElement } from '../collada/image';
import { insertAt, remove, setAttribute, setText, type Steps } from '../xml/compose';
import { isImagePath } from '../collada/links';
import { isAbsoluteLink, linkBase } from '../collada/paths';
import { versionOf } from '../collada/root';
import { fileName, relativeUri } from '../collada/uri';
import type { EditContext } from '../edits/edit';
import { InputError } from '../errors';
import { readImageHeader } from '../formats/image-header';
import { groupBy } from '../group-by';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import { textTag } from '../xml/markup';
import type { Redrawn } from './magick';
import { EXTENSIONS, fittedSize, type Wish } from './wish';

/** What becomes of one picture. */
export interface TexturePlan {
  /** The elements that name it or hold it. */
  holders: XmlElement[];
  /** Where it was, and where it will be. One that is held as digits has neither. */
  from?: string;
  to?: string;
  redrawn?: Redrawn;
}

export const isCubeMap = (dds: Uint8Array): boolean => dds[113] !== 0 || dds[114] !== 0;

async function redrawn({ disk, notes }: EditContext, name: string, bytes: Uint8Array, wish: Wish, isWanted: boolean) {
  const header = readImageHeader(bytes);
  const [width, height] = fittedSize(header, wish);
  const { format } = header;
  const same = isWanted ? { ...header, bytes } : undefined;
  if (wish.formats.includes(format) && width === header.width && height === header.height) return same;
  if (format === 'DDS' && isCubeMap(bytes)) throw new InputError('it is a cube map or a volume');
  const result = await (await import('./magick')).redraw(disk, bytes, format, wish);
  if (!wish.formats.includes(result?.format ?? format))
    notes.push(`${name} has transparency, which JPEG cannot hold, so it is a PNG.`);
  return result ?? same;
}

/** Reads and redraws the pictures of the documents. New files get places beside the open document. */
export async function planTextures(context: EditContext, documents: readonly XmlDocument[], wish: Wish) {
  const { assets, disk, notes } = context;
  const images = documents.flatMap(({ elements }) =>
    elements.filter((each) => each.name === 'image' && !each.closest('extra')),
  );
  const holders = images.flatMap(
    (image) => hexElement(image) ?? image.subtree().filter((each) => isImagePath(each) && each.text),
  );
  const referenceOf = (holder: XmlElement) =>
    isImagePath(holder) ? assets.reference(holder.document, holder.text) : undefined;
  const plans: TexturePlan[] = [];
  for (const group of groupBy(holders, (holder) => referenceOf(holder)?.path ?? holder).values()) {
    const [first] = group;
    const image = first.closest('image') ?? first;
    const from = referenceOf(first)?.path;
    const name = from ? fileName(from) : nameOf(image);
    try {
      const bytes = from ? await disk.read(from) : (hexBytes(image) ?? dataBytes(first.text));
      if (!bytes) throw new InputError(`its file "${first.text}" was not found`);
      const isMisnamed = !!from && !wish.formats.some((format) => hasExtension(from, format));
      const result = await redrawn(context, name, bytes, wish, !!wish.asFiles && (!from || isMisnamed));
      if (result) {
        const home = assets.own.includes(first.document) ? first.document : assets.main;
        const file = `${name.replace(/\.\w+$/, '').replace(/[\\/:*?"<>|]/g, '_')}.${EXTENSIONS[result.format]}`;
        const to = isImagePath(first) || wish.asFiles ? await disk.placeFor(home, file, result.bytes) : undefined;
        plans.push({ holders: group, from, to, redrawn: result });
      } else if (wish.asFiles) {
        const astray = group.filter(
          (each) => isAbsoluteLink(each.text) || /\\|^file:/i.test(each.text) || referenceOf(each)?.guessed,
        );
        plans.push({ holders: astray, from, to: from });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`The texture ${name} was left, because ${error.reason}.`);
    }
  }
  return plans;
}

const hasExtension = (path: string, format: keyof typeof EXTENSIONS) =>
  [EXTENSIONS[format], format.toLowerCase()].some((extension) => path.toLowerCase().endsWith(`.${extension}`));

export function* writeTextures({ assets }: EditContext, plans: readonly TexturePlan[]): Steps {
  for (const { holders, from, to, redrawn } of plans) {
    if (!holders.length) continue;
    if (to && redrawn) yield { op: 'putFile', path: to, bytes: redrawn.bytes };
    for (const holder of holders) {
      const image = holder.closest('image') ?? holder;
      const facts = redrawn && { format: EXTENSIONS[redrawn.format], width: redrawn.width, height: redrawn.height };
      for (const [name, value] of Object.entries(facts ?? {})) {
        for (const each of [image, holder]) if (each.attribute(name)) yield* setAttribute(each, name, String(value));
      }
      if (to) yield* linkTo(holder, relativeUri(linkBase(holder.document), to));
      else if (redrawn)
        yield* setText(holder, Array.from(redrawn.bytes, (byte) => byte.toString(16).padStart(2, '0')).join(''));
    }
    // What an earlier step made need not be written any more.
    if (from && from !== to && assets.files.get(from)) yield { op: 'putFile', path: from, bytes: undefined };
  }
}

function* linkTo(holder: XmlElement, uri: string): Steps {
  const { parent } = holder;
  if (isImagePath(holder) || !parent) return yield* setText(holder, uri);
  const link = textTag(versionOf(holder.document) === '1.5' ? 'ref' : 'init_from', uri);
  yield* insertAt(parent, parent.children.indexOf(holder), link);
  yield* remove(holder);
}
