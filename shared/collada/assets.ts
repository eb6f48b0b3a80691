import { UserError } from '../errors';
import { hasModelName } from '../formats/extensions';
import type { KeyTable, XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import type { Subject } from '../xml/primitives';
import { libraryItems, Memo } from './asset';
import { isImagePath, isShaderPath, linkOf, mayLink, sideLinkOf } from './links';
import { linkBase } from './paths';
import { fragmentUri, percentDecode, relativeUri, splitUrl } from './uri';

/** Another file that a document names. */
export interface Reference {
  /** As the document spells it, without a fragment. */
  written: string;
  kind: 'document' | 'image' | 'other';
  /** Absent when it is not found. */
  path?: string;
  /** It was found, but not where the document says. */
  guessed?: boolean;
  document?: XmlDocument;
  /** Why a document that was found cannot be read. With a `document`, that is its last readable version. */
  error?: string;
  /** The user has switched the document off for now, so it is not read. */
  muted?: boolean;
}

export type NamedFile = Pick<Reference, 'written' | 'kind'>;

const NO_FILES: readonly NamedFile[] = [];

/** The open document, those that it references, and the links between them. */
export class Assets {
  readonly keys: KeyTable;
  /** A large scene links to a few things many times. */
  private readonly localTargets = new Memo<string, XmlElement>();
  /** Files to write or remove at the next save. */
  readonly files = new Map<string, Uint8Array | null>();
  watcher?: Subject['watcher'];
  /** For an element of another file that has been embedded, the key of its copy. */
  readonly successors = new Map<Key, Key>();
  private readonly references = new Map<XmlDocument, Map<string, Reference>>();

  readonly main: XmlDocument;

  /** `own` are the documents that may be edited: one, or each model of an archive. */
  constructor(readonly own: readonly XmlDocument[]) {
    this.main = own[0];
    this.keys = this.main.keys;
  }

  get documents(): XmlDocument[] {
    const referenced = [...this.references.values()].flatMap((byName) => [...byName.values()]);
    return [...new Set([...this.own, ...referenced.flatMap(({ document }) => document ?? [])])];
  }

  element(key: Key): XmlElement {
    const element = this.keys.find(key);
    if (!element) throw new UserError('That is no longer in the file.');
    return element;
  }

  reference(document: XmlDocument, written: string): Reference | undefined {
    return this.references.get(document)?.get(written);
  }

  addReference(document: XmlDocument, reference: Reference): void {
    const byName = this.references.get(document) ?? new Map<string, Reference>();
    this.references.set(document, byName.set(reference.written, reference));
  }

  referencesOf(document: XmlDocument): Reference[] {
    return [...(this.references.get(document)?.values() ?? [])];
  }

  removeReference(document: XmlDocument, { written }: Reference): void {
    const byName = this.references.get(document);
    if (byName?.delete(written) && !byName.size) this.references.delete(document);
  }

  /** The other files that the element names. */
  filesNamedBy(element: XmlElement): readonly NamedFile[] {
    if (!mayLink(element.name)) return NO_FILES;
    const first = fileAt(element, linkOf(element));
    const second = fileAt(element, sideLinkOf(element));
    return first || second ? [first, second].filter((file) => file !== undefined) : NO_FILES;
  }

  /** The id that a URL asks for, and the document to look in. Some exporters leave out the "#". */
  address(from: XmlElement, url: string): { document?: XmlDocument; id?: string } {
    if (url[0] === '#') return { document: from.document, id: url.slice(1) };
    const { file, fragment } = splitUrl(url);
    if (fragment === undefined && !looksLikeFile(file)) return { document: from.document, id: file };
    return { document: file ? this.reference(from.document, file)?.document : from.document, id: fragment };
  }

  /** How an element of the document would link to the target, which has an id. */
  urlTo(document: XmlDocument, target: XmlElement): string {
    const fragment = fragmentUri(target.id ?? '');
    if (target.document === document) return fragment;
    const known = this.referencesOf(document).find((each) => each.document === target.document);
    return (known?.written ?? relativeUri(linkBase(document), target.document.path)) + fragment;
  }

  /** Where ids repeat, an element of a wanted kind wins, and among those the one nearest to the link. */
  resolve(from: XmlElement, url = linkOf(from), wanted?: readonly string[]): XmlElement | undefined {
    if (url === undefined) return undefined;
    const local = this.localTargets.of(from.document);
    const known = local.get(url);
    if (known) return !wanted || wanted.includes(known.name) ? known : undefined;
    const { document, id } = this.address(from, url);
    // A node may instance another file without naming a part of it. That stands for the file's scene.
    if (document && !id && url[0] !== '#' && url && from.name === 'instance_node') return this.sceneOf(document);
    if (!document || id === undefined) return undefined;
    let found = document.withId(id);
    if (!found.length) found = document.withId(percentDecode(id.trim()));
    if (found.length === 1 && url[0] === '#') local.set(url, found[0]);
    if (found.length === 1) return !wanted || wanted.includes(found[0].name) ? found[0] : undefined;
    return nearest(from, wanted ? found.filter(({ name }) => wanted.includes(name)) : found);
  }

  /** The visual scene that the document shows. */
  sceneOf(document: XmlDocument): XmlElement | undefined {
    const instance = document.root.child('scene', 'instance_visual_scene');
    return (
      (instance && this.resolve(instance, undefined, ['visual_scene'])) ?? libraryItems(document, 'visual_scene')[0]
    );
  }
}

function fileAt(element: XmlElement, url: string | undefined): NamedFile | undefined {
  if (!url || url[0] === '#' || url.startsWith('data:')) return undefined;
  // A "#" in an image's name is far likelier than a fragment.
  if (isImagePath(element)) return { written: url, kind: 'image' };
  const { file, fragment } = splitUrl(url);
  if (isShaderPath(element)) return { written: file, kind: 'other' };
  return file && (fragment !== undefined || looksLikeFile(file)) ? { written: file, kind: 'document' } : undefined;
}

const looksLikeFile = (text: string) => hasModelName(text) || /\.xml$/i.test(text);

/** Exporters that repeat ids mostly do it for the sources of different meshes. */
function nearest(from: XmlElement, candidates: readonly XmlElement[]): XmlElement | undefined {
  for (let scope = from.parent; scope?.parent?.parent; scope = scope.parent) {
    const near = candidates.find(({ parent }) => parent === scope);
    if (near) return near;
  }
  return candidates[0];
}
