import { Assets, type NamedFile, type Reference } from '../../shared/collada/assets';
import { referenceFindings } from '../../shared/collada/findings';
import { folderOf, linkBase } from '../../shared/collada/paths';
import type { Finding } from '../../shared/diagnostic';
import { InputError } from '../../shared/errors';
import type { XmlDocument } from '../../shared/xml/document';
import type { XmlElement } from '../../shared/xml/element';
import type { Changes } from '../../shared/xml/primitives';
import { locate, type Located } from '../files/locate';
import { readSnapshot, type Snapshot } from '../files/read';
import { recoverSavesAround } from '../files/write';
import type { DagorAsset } from './dagor';
import { isImportedPath, Reader } from './reader';

/** A file that has been opened, with all that it references. */
export interface Opened {
  form: 'collada' | 'archive' | 'imported';
  /** The path that it was opened from. */
  origin: string;
  snapshot: Snapshot;
  assets: Assets;
  loader: Loader;
  /** For as long as a save writes a `.collision.blk`. */
  dagor?: DagorAsset;
}

/** With `bytes`, it is another version of the file at that path. */
export async function openFile(path: string, bytes?: Uint8Array): Promise<Opened> {
  recoverSavesAround(path);
  const snapshot = bytes ? { path, pieces: [bytes], stamp: '' } : await readSnapshot(path);
  const loader = new Loader();
  const assets = new Assets(await loader.documentsIn(path, snapshot.pieces[0]));
  loader.tree.pending = assets.files;
  for (const document of assets.own) await loader.follow(assets, document.elements);
  const form = assets.main.path !== path ? 'archive' : isImportedPath(path) ? 'imported' : 'collada';
  return { form, origin: path, snapshot, assets, loader, dagor: loader.dagor?.attach(assets) };
}

/** The references that are not found, as written. */
export const missingIn = ({ assets, loader }: Opened): string[] => [
  ...new Set(loader.references(assets).flatMap(([, { path, written }]) => (path ? [] : written))),
];

/** Finds the files that documents name, and reads each document once. */
export class Loader extends Reader {
  /** The paths of the documents that the user has switched off. */
  readonly muted = new Set<string>();
  /** Each reference with the elements that have named it. */
  private readonly uses = new Map<Reference, Set<XmlElement>>();
  /** Why files that have changed cannot be read again, by path. */
  private readonly failures = new Map<string, string>();
  private readonly followed = new WeakSet<XmlDocument>();

  /** Finds the files that the elements name, and those that these name in turn. Returns the elements that it met. */
  async follow(assets: Assets, elements: readonly XmlElement[]): Promise<(readonly XmlElement[])[]> {
    const batches = [elements];
    for (const batch of batches) {
      // Sifted first: a loop that may wait is several times slower.
      for (const element of batch.filter((each) => assets.filesNamedBy(each).length)) {
        for (const named of assets.filesNamedBy(element)) {
          const reference =
            assets.reference(element.document, named.written) ?? (await this.find(assets, element.document, named));
          this.uses.set(reference, (this.uses.get(reference) ?? new Set<XmlElement>()).add(element));
          const { document } = reference;
          if (!document || assets.own.includes(document) || this.followed.has(document)) continue;
          this.followed.add(document);
          batches.push(document.root.subtree());
        }
      }
    }
    return batches;
  }

  /** The elements that name the reference now. */
  *usersOf(assets: Assets, reference: Reference): Generator<XmlElement> {
    const isNamed = ({ written }: NamedFile) => written === reference.written;
    for (const element of this.uses.get(reference) ?? []) {
      if (assets.keys.find(element.key) === element && assets.filesNamedBy(element).some(isNamed)) yield element;
    }
  }

  /** The references that are still named, each with the first element that does so. */
  references(assets: Assets): [XmlElement, Reference][] {
    return [...this.uses.keys()].flatMap((reference) => {
      const [first] = this.usersOf(assets, reference);
      return first ? [[first, reference]] : [];
    });
  }

  findings(assets: Assets): Finding[] {
    return this.references(assets).flatMap(([element, reference]) => [...referenceFindings(element, reference)]);
  }

  /** Forgets the references that nothing names any more, and unloads the documents that only those led to. */
  prune(assets: Assets, changes: Changes): void {
    const needed = new Set(assets.own);
    for (const document of needed) {
      for (const reference of assets.referencesOf(document)) {
        if (this.usersOf(assets, reference).next().done) this.drop(assets, document, reference);
        else if (reference.document) needed.add(reference.document);
      }
    }
    for (const document of this.keepOnly(needed)) {
      for (const reference of assets.referencesOf(document)) this.drop(assets, document, reference);
      for (const element of document.root.subtree()) {
        assets.keys.delete(element.key);
        changes.removed.add(element);
      }
    }
  }

  /**
   * Reads these files again, and forgets where all missing and guessed ones were looked for. What names any of them
   * is noted as changed, and must then be followed.
   */
  async refresh(assets: Assets, paths: readonly string[], changes: Changes): Promise<void> {
    this.tree.forgetListings();
    for (const path of paths) {
      const old = this.known(path);
      this.failures.delete(path);
      if (!old || assets.own.includes(old) || this.muted.has(path) || !this.tree.isFile(path)) continue;
      await this.read(path).catch((error) => this.failures.set(path, reasonOf(error)));
    }
    for (const document of assets.documents) {
      for (const reference of assets.referencesOf(document)) {
        if (reference.path && !reference.guessed && !paths.includes(reference.path)) continue;
        const now = this.locate(document, reference);
        if (now?.path === reference.path && !paths.includes(reference.path ?? '')) continue;
        for (const element of this.usersOf(assets, reference)) changes.changed.add(element);
        this.drop(assets, document, reference);
      }
    }
  }

  private drop(assets: Assets, document: XmlDocument, reference: Reference): void {
    assets.removeReference(document, reference);
    this.uses.delete(reference);
  }

  private async find(assets: Assets, from: XmlDocument, named: NamedFile): Promise<Reference> {
    const reference: Reference = { ...named, ...this.locate(from, named) };
    assets.addReference(from, reference);
    const { path, kind } = reference;
    if (!path || kind !== 'document') return reference;
    if (this.muted.has(path)) return Object.assign(reference, { muted: true });
    try {
      reference.document = this.known(path) ?? (await this.read(path));
      reference.error = this.failures.get(path);
    } catch (error) {
      reference.error = reasonOf(error);
    }
    return reference;
  }

  private locate(document: XmlDocument, { written, kind }: NamedFile): Located | undefined {
    const alias = this.aliases.get(document)?.get(written);
    if (alias) return { path: alias, guessed: false };
    return locate(this.tree, document.path, folderOf(linkBase(document)), written, kind === 'image');
  }
}

function reasonOf(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
