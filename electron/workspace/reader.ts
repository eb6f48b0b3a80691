import { realpathSync } from 'node:fs';
import { dirname, join, parse, sep } from 'node:path';
import { checkCollada } from '../../shared/collada/root';
import type { Diagnostic } from '../../shared/diagnostic';
import { InputError } from '../../shared/errors';
import { formatReaders } from '../../shared/formats';
import { IMPORTED_EXTENSIONS } from '../../shared/formats/extensions';
import type { Source } from '../../shared/formats/format';
import { KeyTable, XmlDocument } from '../../shared/xml/document';
import { documentFrom } from '../../shared/xml/spell';
import { extensionOf } from '../files/extension';
import { locate } from '../files/locate';
import { isZip } from '../files/read';
import { FileTree } from '../files/tree';
import type { DagorReading } from './dagor-open';

const MOST_NESTED_ARCHIVES = 4;

export const isArchivePath = (path: string): boolean => ['zae', 'kmz'].includes(extensionOf(path));

export const isImportedPath = (path: string): boolean => IMPORTED_EXTENSIONS.includes(extensionOf(path));

/** Turns files into documents, and holds each for as long as it is needed. */
export class Reader {
  readonly tree = new FileTree();
  /** About files that are no COLLADA documents: manifests and other formats. */
  diagnostics: Diagnostic[] = [];
  /** The scene that an archive's manifest asks for. */
  fragment?: string;
  /** If the first file is one of Dagor's. */
  dagor?: DagorReading;
  /** What the readers of other formats have read into their documents, such as a glTF's buffers. */
  readonly siblings = new Set<string>();
  protected readonly aliases = new WeakMap<XmlDocument, Map<string, string>>();
  private readonly keys = new KeyTable();
  private readonly loaded = new Map<string, XmlDocument>();
  private readonly held = new Set<XmlDocument>();

  /** One document, or each model of an archive. */
  async documentsIn(path: string, bytes: Uint8Array, depth = 0): Promise<XmlDocument[]> {
    try {
      const documents = isZip(bytes) ? await this.unpack(path, bytes, depth) : [await this.parse(path, bytes)];
      this.loaded.set(this.identity(path), documents[0]);
      for (const document of documents) this.held.add(document);
      return documents;
    } catch (error) {
      throw error instanceof InputError ? error.in(path) : error;
    }
  }

  protected known(path: string): XmlDocument | undefined {
    return this.loaded.get(this.identity(path));
  }

  /** Reads the file as it is now. If that fails, the document that was known for it stays known. */
  protected async read(path: string): Promise<XmlDocument> {
    const isInside = (file: string) => file.startsWith(path + sep);
    for (const file of this.loaded.keys()) if (isInside(file)) this.loaded.delete(file);
    this.diagnostics = this.diagnostics.filter(({ file }) => file !== path);
    return (await this.documentsIn(path, await this.tree.read(path)))[0];
  }

  /** Lets go of all other documents, and returns them. */
  protected keepOnly(needed: ReadonlySet<XmlDocument>): XmlDocument[] {
    const others = [...this.held].filter((document) => !needed.has(document));
    for (const document of others) this.held.delete(document);
    for (const [path, document] of this.loaded) if (!needed.has(document)) this.loaded.delete(path);
    return others;
  }

  /** Links that loop back would otherwise lead to the same file under ever longer paths. */
  private identity(path: string): string {
    try {
      return this.tree.memberOf(path) ? path : realpathSync(path);
    } catch {
      return path;
    }
  }

  private async parse(path: string, bytes: Uint8Array): Promise<XmlDocument> {
    const extension = extensionOf(path);
    if (isArchivePath(path)) throw new InputError('This is not a zip archive.');
    if (!isImportedPath(path)) {
      const document = new XmlDocument(path, bytes, this.keys);
      checkCollada(document);
      return document;
    }
    const source: Source = {
      bytes,
      name: parse(path).name,
      warn: (code, message, line) => this.diagnostics.push({ code, message, line, severity: 'warning', file: path }),
      sibling: async (written) => {
        const found = locate(this.tree, path, dirname(path), written, false);
        if (found) this.siblings.add(found.path);
        return found && this.tree.read(found.path);
      },
    };
    const isFirst = !this.held.size && !this.tree.memberOf(path);
    if (extension === 'blk' || (extension === 'dag' && isFirst)) {
      const { readAsset } = await import('./dagor-open');
      const reading = await readAsset(this.tree, path, source, (diagnostic) => this.diagnostics.push(diagnostic));
      if (isFirst) this.dagor = reading;
      return documentFrom(path, reading.markup, this.keys);
    }
    const read = await formatReaders[extension]();
    return documentFrom(path, await read(source), this.keys);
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
    if (!this.held.size) this.fragment ??= models[0].fragment;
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
