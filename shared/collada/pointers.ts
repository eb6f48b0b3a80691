import { setAttribute, setText, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { assetOf, inherited, isAsset } from './asset';
import type { Assets } from './assets';
import { isImagePath, isShaderPath } from './links';
import { sitesOf, type Site } from './pointer-table';
import { fragmentUri, percentDecode, splitUrl } from './uri';

/** One place where an element points at another element, or at a file. */
export interface Pointer {
  element: XmlElement;
  /** Undefined when it stands in the element's text. */
  attribute?: string;
  /** Where `written` starts in that attribute or text. */
  start: number;
  written: string;
  /** A bare `id` cannot leave its document. A `file` names no element. */
  form: 'url' | 'id' | 'file';
  /** The other file that it names, as written. */
  file?: string;
  id?: string;
  /** Absent when it leads nowhere. */
  target?: XmlElement;
}

const valueAt = (element: XmlElement, attribute?: string) => (attribute ? element.attribute(attribute) : element.text);

/** The pointers of one element, without those of its children. */
export function pointersIn(assets: Assets, element: XmlElement): Pointer[] {
  return sitesOf(element).flatMap((site) => {
    const value = valueAt(element, site.attribute) ?? '';
    const words = [...value.matchAll(site.isList ? /\S+/g : /\S(?:[^]*\S)?/g)];
    return words.flatMap(({ 0: word, index }) => read(assets, element, site, word, index) ?? []);
  });
}

function read(assets: Assets, element: XmlElement, site: Site, word: string, start: number): Pointer | undefined {
  const { attribute } = site;
  if (isImagePath(element) || (isShaderPath(element) && word[0] !== '#')) {
    const file = isImagePath(element) ? word : splitUrl(word).file;
    return word.startsWith('data:') ? undefined : { element, attribute, start, form: 'file', written: file, file };
  }
  const readings = (site.holds === 'address' ? headsOf(word) : [word]).map((written): Pointer => {
    const isUrl = site.holds === 'url' || written.includes('#');
    const url = isUrl ? written : `#${written}`;
    const { document, id } = assets.address(element, url);
    const target =
      assets.resolve(element, url, site.kinds) ?? (site.isDoubtful ? undefined : assets.resolve(element, url));
    const { file } = splitUrl(url);
    const named = file && (file !== id || document !== element.document) ? file : undefined;
    return {
      element,
      attribute,
      start,
      written,
      form: isUrl ? 'url' : 'id',
      file: named,
      id: target?.id ?? (id && percentDecode(id)),
      target,
    };
  });
  const pointer = readings.find(({ target }) => target) ?? (site.isDoubtful ? undefined : readings.at(-1));
  const scope = pointer?.form === 'id' ? site.sidsIn?.(element) : undefined;
  return scope && sidsUnder(scope).has(pointer?.written) ? undefined : pointer;
}

/** What may be the id in `id/sid.X` or `id(0)`. An id can hold dots itself. */
function headsOf(address: string): string[] {
  const head = /^(?:[^#]*#)?[^/]*/.exec(address)?.[0] ?? '';
  if (head === '.' || !head) return [];
  return head === address ? [head, head.replace(/(\.\w+|(\(\d+\))+)$/, '')] : [head];
}

const sidsUnder = inherited((scope) => new Set(scope.subtree().map((element) => element.attribute('sid'))));

/** How the pointer would be written in order to lead to the target, which has an id. */
export const spellingFor = (assets: Assets, { element, form }: Pointer, target: XmlElement): string =>
  form === 'id' ? (target.id ?? '') : assets.urlTo(element.document, target);

/** Replaces what pointers of the element, or of its original, have written. All around them stays. */
export function* respell(element: XmlElement, changes: readonly (readonly [Pointer, string])[]): Steps {
  for (const attribute of new Set(changes.map(([pointer]) => pointer.attribute))) {
    const old = valueAt(element, attribute) ?? '';
    let [value, done] = ['', 0];
    for (const [pointer, spelling] of changes) {
      if (pointer.attribute !== attribute) continue;
      value += old.slice(done, pointer.start) + spelling;
      done = pointer.start + pointer.written.length;
    }
    value += old.slice(done);
    yield* attribute ? setAttribute(element, attribute, value) : setText(element, value);
  }
}

/**
 * Rewrites the element's pointers for which `rewrite` gives a new target, or a string: a new id, or for a pointer
 * of the form `file`, a new URI. When ids are renamed, do this first, while the pointers still have their targets.
 */
export function* retarget(
  assets: Assets,
  element: XmlElement,
  rewrite: (pointer: Pointer) => XmlElement | string | undefined,
): Steps {
  const changes = pointersIn(assets, element).flatMap((pointer): [Pointer, string][] => {
    const wish = rewrite(pointer);
    if (wish === undefined || wish === pointer.target || wish === pointer.id) return [];
    if (typeof wish !== 'string') return [[pointer, spellingFor(assets, pointer, wish)]];
    return [[pointer, pointer.form === 'url' ? (pointer.file ?? '') + fragmentUri(wish) : wish]];
  });
  yield* respell(element, changes);
}

/** The asset's elements, without the assets nested in it. */
export function partsOf(asset: XmlElement): XmlElement[] {
  const parts = [asset];
  for (const part of parts) for (const child of part.children) if (!isAsset(child)) parts.push(child);
  return parts;
}

/** The other assets that this one points at directly. Nested nodes and animations have dependencies of their own. */
export function dependenciesOf(assets: Assets, asset: XmlElement): XmlElement[] {
  const pointers = partsOf(asset).flatMap((part) => pointersIn(assets, part));
  const targets = pointers.flatMap(({ target }) => (target && assetOf(target)) ?? []);
  return [...new Set(targets)].filter((target) => target !== asset);
}
