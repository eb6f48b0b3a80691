import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Block } from '../../shared/dagor/blk/block';
import { BlkDocument } from '../../shared/dagor/blk/document';
import type { BlkFile } from '../../shared/dagor/blk/read';
import { spellFile } from '../../shared/dagor/blk/spell';
import { readDag } from '../../shared/dagor/dag/read';
import type { Dag } from '../../shared/dagor/dag/types';
import { virtualCollision } from '../../shared/dagor/folder-rules';
import { inlineGeometry } from '../../shared/dagor/inline';
import { readable, storable } from '../../shared/dagor/text';
import { InputError } from '../../shared/errors';
import type { Snapshot } from '../files/read';
import { isSameFile, type FileTree } from '../files/tree';
import { blkFile, DagorProject } from './dagor-project';

const ASSET_FILE = /\.(collision|res)\.blk$/i;

/** The two halves of a collision asset. */
export interface AssetFiles {
  project: DagorProject;
  dag: Dag;
  /** The `.dag`, or the asset's own file if that holds the geometry. */
  geometryPath: string;
  /** The `.dag` as it was read, if the other half was opened. */
  model?: Snapshot;
  /** As it is on disk, or as a first save would write it. */
  blk: BlkDocument;
  isOnDisk: boolean;
  /** Why nothing may be written: a file that decides what to write cannot be read. */
  blocked?: string;
}

/** Finds the other half of a `.dag`, a `.collision.blk` or a `.res.blk`. */
export class AssetFinder {
  private readonly project: DagorProject;
  private readonly folder: string;

  constructor(
    private readonly tree: FileTree,
    private readonly path: string,
    private readonly warn: (fault: InputError) => void,
  ) {
    this.folder = dirname(path);
    this.project = new DagorProject(tree, this.folder, warn);
  }

  async fromBlk(text: string): Promise<AssetFiles> {
    const { path, project } = this;
    const blk = this.read({ path, text }, this.warn);
    if (!isCollision(blk)) {
      throw new InputError(
        'This BLK is no collision asset. Open a .dag, a .collision.blk, or a .res.blk with className:t="collision".',
      );
    }
    const name = readable(blk.root.get('name', 't') ?? '');
    const geometryPath = name ? project.find(name, this.folder) : path;
    if (!geometryPath)
      throw new InputError(`Its model, "${name}", was not found. Correct name:t, or put the file back.`);
    try {
      const bytes = /\.dag$/i.test(name) ? await this.tree.read(geometryPath) : undefined;
      const model = bytes && { path: geometryPath, pieces: [bytes], stamp: '' };
      const dag = bytes ? readDag(bytes) : inlineGeometry((name ? this.read(blkFile(geometryPath)) : blk).root);
      if (!dag.root.children.length)
        throw new InputError('There is no model: neither a .dag with nodes, nor obj{} blocks.');
      return { project, dag, geometryPath, model, blk, isOnDisk: true };
    } catch (error) {
      throw error instanceof InputError ? error.in(geometryPath) : error;
    }
  }

  fromDag(bytes: Uint8Array): AssetFiles {
    const common = { project: this.project, dag: readDag(bytes), geometryPath: this.path };
    try {
      return { ...common, ...this.assetOfDag() };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.warn(new InputError(`${error.reason} Until then no collision can be saved.`, error.line, error.file));
      return { ...common, ...this.fresh(conventionalName(this.path)), blocked: error.message };
    }
  }

  private assetOfDag(): Pick<AssetFiles, 'blk' | 'isOnDisk'> {
    const names = readdirSync(this.folder).sort();
    const assets = names.filter((name) => ASSET_FILE.test(name) && name[0] !== '.');
    const rules = this.project.folderRules();
    const ruleFor = (name: string) => virtualCollision(storable(name), rules);
    const rule = ruleFor(basename(this.path));
    const wish = rule ? readable(rule.name) : conventionalName(this.path);
    const fileOf = (asset: string) => assets.find((name) => isSameName(name.replace(ASSET_FILE, ''), asset));
    const [first, ...others] = [...new Set([fileOf(wish), ...assets])].filter(
      (name) => name && this.isOfDag(name, name === fileOf(wish)),
    );
    if (first) {
      if (others.length) this.note(`It is shown with ${first}. To edit ${others.join(' or ')}, open that file.`);
      return { blk: this.read(blkFile(join(this.folder, first)), this.warn), isOnDisk: true };
    }
    // A file of that name would replace the asset that another model has.
    const ownerOf = (asset: string) =>
      fileOf(asset) ??
      names.find((name) => name !== basename(this.path) && isSameName(readable(ruleFor(name)?.name ?? ''), asset));
    const owner = rule ? fileOf(wish) : ownerOf(wish);
    if (!owner) return this.fresh(wish, rule?.contents);
    const stem = `${basename(this.path).slice(0, -'.dag'.length).replaceAll('.', '_')}_collision`;
    let name = stem;
    for (let serial = 2; ownerOf(name); serial++) name = `${stem}_${serial}`;
    this.note(`The asset ${wish} is not made from this model: open ${owner} to edit it. A save here makes ${name}.`);
    return this.fresh(name, rule?.contents);
  }

  /** A file that cannot be read counts as another model's, unless it has the expected name or mentions this one. */
  private isOfDag(name: string, isExpected: boolean): boolean {
    const file = blkFile(join(this.folder, name));
    const mentions = readable(file.text).toLowerCase().includes(basename(this.path).toLowerCase());
    if (!isExpected && !mentions && !/include/i.test(file.text)) return false;
    try {
      const blk = this.read(file);
      const model = this.project.find(readable(blk.root.get('name', 't') ?? ''), this.folder);
      return isCollision(blk) && !!model && isSameFile(model, this.path);
    } catch (error) {
      if (isExpected || mentions || !(error instanceof InputError)) throw error;
      return false;
    }
  }

  /** An explicit file replaces what a folder's rule makes, so it starts from that. */
  private fresh(asset: string, contents = new Block('')): Pick<AssetFiles, 'blk' | 'isOnDisk'> {
    const root = contents.copy();
    root.params = root.params.filter(({ name }) => name !== 'name');
    root.params.push({ name: 'name', type: 't', value: storable(basename(this.path)) });
    if (!root.block('nodes')) root.blocks.push(new Block('nodes'));
    const path = join(this.folder, `${asset.replace(/[\\/]/g, '_')}.collision.blk`);
    return { blk: this.read({ path, text: spellFile(root) }), isOnDisk: false };
  }

  private read(file: BlkFile, warn?: (fault: InputError) => void): BlkDocument {
    return new BlkDocument(file, { include: this.project.include, warn });
  }

  private note(message: string): void {
    this.warn(new InputError(message));
  }
}

const isSameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

const isCollision = ({ path, root }: BlkDocument) =>
  /\.collision\.blk$/i.test(path) || (ASSET_FILE.test(path) && root.get('className', 't') === 'collision');

/** The model `X`, in `X.lod02.dag`, goes with the asset `X_collision`. */
const conventionalName = (path: string) =>
  `${basename(path)
    .replace(/(\.lod\d+)?\.dag$/i, '')
    .replace(/_collision$/i, '')}_collision`;
