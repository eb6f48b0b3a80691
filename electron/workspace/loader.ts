import { realpathSync } from 'node:fs';
import { dirname, extname, join, parse } from 'node:path';
import { Assets, type Reference } from '../../shared/collada/assets';
import { referenceFindings } from '../../shared/collada/findings';
import { checkCollada } from '../../shared/collada/root';
import type { Diagnostic, Finding } from '../../shared/diagnostic';
import { InputError } from '../../shared/errors';
import { formatReaders } from '../../shared/formats';
import { KeyTable, XmlDocument } from '../../shared/xml/document';
import type { XmlElement } from '../../shared/xml/element';
import { documentFrom } from '../../shared/xml/spell';
import { baseFolder, locate, type Located } from '../files/locate';
import { readSnapshot, type Snapshot } from '../files/read';
import { FileTree } from '../files/tree';
import { finishInterruptedSave } from '../files/write';

const MOST_NESTED_ARCHIVES = 4;

export const extensionOf = (path: string): string => extname(path).slice(1).toLowerCase();

const isArchivePath = (path: string): boolean => ['zae', 'kmz'].includes(extensionOf(path));

const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 0x20;

/** A file that has been opened, with all that it references. */
export interface Opened {
  form: 'collada' | 'archive' | 'imported';
  /** The path that it was opened from. */
  origin: string;
  snapshot: Snapshot;
  assets: Assets;
  loader: Loader;
}

/** With `bytes`, it is another version of the file at that path. */
export async function openFile(path: string, bytes?: Uint8Array): Promise<Opened> {
  finishInterruptedSave(dirname(path));
  const snapshot = bytes ? { path, pieces: [bytes], stamp: '' } : await readSnapshot(path);
  const loader = new Loader();
  const assets = new Assets(await loader.documentsIn(path, snapshot.pieces[0]));
  for (const { root } of assets.own) await loader.follow(assets, root.subtree());
  const form =
    assets.main.path !== path ? 'archive' : Object.hasOwn(formatReaders, extensionOf(path)) ? 'imported' : 'collada';
  return { form, origin: path, snapshot, assets, loader };
}

/** Reads documents, each once, and finds the files that they name. */
export class Loader {
  readonly tree = new FileTree();
  /** About files that are no COLLADA documents: manifests and other formats. */
  readonly diagnostics: Diagnostic[] = [];
  /** Each reference with the elements that name it. */
  readonly uses = new Map<Reference, Set<XmlElement>>();
  /** The scene that an archive's manifest asks for. */
  fragment?: string;
  private readonly keys = new KeyTable();
  private readonly loaded = new Map<string, XmlDocument[]>();
  private readonly aliases = new Map<XmlDocument, Map<string, string>>();

  /** One document, or each model of an archive. */
  async documentsIn(path: string, bytes: Uint8Array, depth = 0): Promise<XmlDocument[]> {
    try {
      const documents = isZip(bytes) ? await this.unpack(path, bytes, depth) : [await this.parse(path, bytes)];
      this.loaded.set(this.identity(path), documents);
      return documents;
    } catch (error) {
      throw error instanceof InputError ? error.in(path) : error;
    }
  }

  /** Finds the files that the elements name, and those that these name in turn. */
  async follow(assets: Assets, elements: Iterable<XmlElement>): Promise<void> {
    const queue = [elements];
    for (const batch of queue) {
      for (const element of batch) {
        const named = assets.fileNamedBy(element);
        if (!named || named.written.startsWith('data:')) continue;
        let reference = assets.reference(element.document, named.written);
        if (!reference) {
          reference = { ...named, ...this.locate(element.document, named) };
          assets.addReference(element.document, reference);
          if (await this.load(reference)) queue.push(reference.document?.root.subtree() ?? []);
        }
        this.uses.set(reference, (this.uses.get(reference) ?? new Set<XmlElement>()).add(element));
      }
    }
  }

  /** The references that are still named, each with the first element that does so. */
  references(assets: Assets): [XmlElement, Reference][] {
    return [...this.uses].flatMap(([reference, elements]) => {
      for (const element of elements) {
        const isCurrent =
          assets.keys.find(element.key) === element && assets.fileNamedBy(element)?.written === reference.written;
        if (isCurrent) return [[element, reference]];
      }
      return [];
    });
  }

  findings(assets: Assets): Finding[] {
    return this.references(assets).flatMap(([element, reference]) => [...referenceFindings(element, reference)]);
  }

  private locate(document: XmlDocument, { written, kind }: Pick<Reference, 'written' | 'kind'>): Located | undefined {
    const alias = this.aliases.get(document)?.get(written);
    if (alias) return { path: alias, guessed: false };
    return locate(
      this.tree,
      document.path,
      baseFolder(document.path, document.root.attribute('xml:base')),
      written,
      kind === 'image',
    );
  }

  /** True if it read a document for the first time. */
  private async load(reference: Reference): Promise<boolean> {
    const { path, kind } = reference;
    if (!path || kind !== 'document') return false;
    const known = this.loaded.get(this.identity(path));
    try {
      [reference.document] = known ?? (await this.documentsIn(path, await this.tree.read(path)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reference.error = error.message;
    }
    return !known;
  }

  /** Links that loop back would otherwise lead to the same file under ever longer paths. */
  private identity(path: string): string {
    return this.tree.memberOf(path) ? path : realpathSync(path);
  }

  private async parse(path: string, bytes: Uint8Array): Promise<XmlDocument> {
    const extension = extensionOf(path);
    if (isArchivePath(path)) throw new InputError('This is not a zip archive.');
    if (!Object.hasOwn(formatReaders, extension)) {
      const document = new XmlDocument(path, bytes, this.keys);
      checkCollada(document);
      return document;
    }
    const read = await formatReaders[extension]();
    const markup = await read({
      bytes,
      name: parse(path).name,
      warn: (code, message, line) => this.diagnostics.push({ code, message, line, severity: 'warning', file: path }),
      sibling: async (written) => {
        const found = locate(this.tree, path, dirname(path), written, false);
        return found && this.tree.read(found.path);
      },
    });
    return documentFrom(path, markup, this.keys);
  }

  private async unpack(path: string, bytes: Uint8Array, depth: number): Promise<XmlDocument[]> {
    if (depth >= MOST_NESTED_ARCHIVES)
      throw new InputError(`Archives are nested more than ${MOST_NESTED_ARCHIVES} deep.`);
    const archive = await this.tree.mount(path, bytes);
    const { readManifest } = await import('../../shared/formats/manifest');
    const { models, warnings } = await readManifest(archive.names, (name) => archive.read(name));
    const warn = (message: string) =>
      this.diagnostics.push({ code: 'archive/manifest', severity: 'warning', message, file: path });
    warnings.forEach(warn);
    this.fragment ??= models[0].fragment;
    const documents: XmlDocument[] = [];
    for (const { member, aliases } of models) {
      try {
        const [document] = await this.documentsIn(
          join(path, member),
          await this.tree.read(join(path, member)),
          depth + 1,
        );
        this.aliases.set(document, new Map([...aliases].map(([written, name]) => [written, join(path, name)])));
        documents.push(document);
      } catch (error) {
        if (!documents.length || !(error instanceof InputError)) throw error;
        warn(`Another model cannot be read. ${error.message}`);
      }
    }
    return documents;
  }
}
