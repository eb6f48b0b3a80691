import { dirname, relative, sep } from 'node:path';
import type { Assets } from '../../shared/collada/assets';
import type { CollisionNode } from '../../shared/collision/node';
import { useEngineMeshes } from '../../shared/collision/rest-scene';
import { collisionBodies } from '../../shared/collision/stored';
import { CollisionAsset } from '../../shared/dagor/asset';
import { BlkDocument } from '../../shared/dagor/blk/document';
import type { DagSource } from '../../shared/dagor/sources';
import { storable } from '../../shared/dagor/text';
import type { Diagnostic } from '../../shared/diagnostic';
import type { Edit } from '../../shared/edits';
import { refuse } from '../../shared/errors';
import { fromBinary } from '../../shared/xml/bytes';
import type { Key } from '../../shared/xml/key';
import { currentStamp, hasChanged, type Snapshot } from '../files/read';
import { isSameFile } from '../files/tree';
import { writeFiles } from '../files/write';
import type { AssetFiles } from './dagor-files';

/** An open collision asset of Dagor. Its `.collision.blk` is all that is ever written. */
export class DagorAsset {
  /** What is wrong with the shapes that the file's recipes gave, by body. */
  readonly problems = new Map<Key, { node: CollisionNode; problem: string }>();
  private readonly asset: CollisionAsset;
  private onDisk: Snapshot;
  private knownMaterials?: string[];

  constructor(
    private readonly assets: Assets,
    private readonly files: AssetFiles,
    sources: readonly DagSource[],
  ) {
    const { blk, isOnDisk } = files;
    this.asset = new CollisionAsset(assets, blk, sources);
    this.onDisk = { path: blk.path, pieces: isOnDisk ? [fromBinary(blk.text)] : [], stamp: '' };
    useEngineMeshes(assets, (node) => this.asset.engineMesh(node));
  }

  /** Of the `.collision.blk`, which need not exist yet. */
  get path(): string {
    return this.onDisk.path;
  }

  /** As they were last read or saved. */
  get filesOnDisk(): Snapshot[] {
    return [this.onDisk, ...(this.files.model ? [this.files.model] : [])];
  }

  /** False if it is none of `filesOnDisk`. */
  supersede(theirs: Snapshot): boolean {
    if (theirs.path === this.path) this.onDisk = theirs;
    else if (theirs.path === this.files.model?.path) this.files.model = theirs;
    else return false;
    return true;
  }

  get materials(): string[] {
    return (this.knownMaterials ??= this.files.project.physicalMaterials());
  }

  /** The nodes that have come from the file, and have no shapes yet. */
  get unbuilt() {
    return collisionBodies(this.assets).filter(({ body }) => !body.child('technique_common')?.child('shape'));
  }

  /** Refuses what a `.collision.blk` cannot hold. New names become lower case, as in Dagor's own panel. */
  admit(edit: Edit, label: string): Edit {
    this.checkUnblocked();
    if (edit.kind === 'removeCollision') return edit;
    if (edit.kind !== 'setCollision') {
      refuse(
        `“${label}” cannot be saved: a Dagor asset keeps only collision nodes, and its model is never changed. To edit the rest, first use Save As to make a .dae.`,
      );
    }
    const old = collisionBodies(this.assets).find(({ body }) => body.key === edit.target)?.node;
    const { name } = edit.node;
    return { ...edit, node: { ...edit.node, name: name === old?.name ? name : name.trim().toLowerCase() } };
  }

  /** Refuses a state of the document that cannot be written. */
  check(): void {
    this.asset.written();
  }

  /** Takes the place of the general words about nodes that are not built yet. */
  diagnostics(general: Diagnostic[]): Diagnostic[] {
    const shapes = collisionBodies(this.assets).flatMap(({ body, node }): Diagnostic[] => {
      const known = this.problems.get(body.key);
      if (!known || JSON.stringify(known.node) !== JSON.stringify(node)) return [];
      const message = `The collision node "${node.name}" is not usable. ${known.problem}`;
      return [{ code: 'dagor/shape', severity: 'warning', message, file: this.path }];
    });
    const unbuilt = new Set(this.unbuilt.map(({ body }) => body.key));
    const kept = general
      .filter(({ element = -1 }) => !unbuilt.has(element))
      // The lines of the document in memory are not those of any file.
      .map((each) => (each.element === undefined ? each : { ...each, line: undefined }));
    return [...kept, ...this.asset.diagnostics(), ...shapes];
  }

  /** With another path, it writes a copy that names the same model. */
  async save(path: string, overwrite: boolean): Promise<'saved' | 'changed-on-disk'> {
    this.checkUnblocked();
    const isOwn = isSameFile(path, this.path);
    if (!isOwn && !/\.collision\.blk$/i.test(path))
      refuse(`${path} was not saved. End its name in .collision.blk or .dae.`);
    const pieces = [fromBinary((isOwn ? this.asset.written() : this.copyFor(path)).text)];
    if (isOwn && !overwrite && (await hasChanged(this.onDisk))) return 'changed-on-disk';
    // A file that is only touched would have the asset built again.
    if (!currentStamp(path) || (await hasChanged({ path, pieces, stamp: '' })))
      await writeFiles(new Map([[path, pieces]]));
    if (isOwn) this.onDisk = { path: this.path, pieces, stamp: currentStamp(path) ?? '' };
    return 'saved';
  }

  /** From now on the document is COLLADA like any other, and its nodes may move. */
  release(): void {
    useEngineMeshes(this.assets, undefined);
  }

  private copyFor(path: string): BlkDocument {
    const { geometryPath, project } = this.files;
    const copy = new BlkDocument({ path, text: this.asset.written().text }, { include: project.include });
    if (geometryPath === this.path) return copy;
    const value = storable(relative(dirname(path), geometryPath).replaceAll(sep, '/'));
    return copy.set(copy.root, { name: 'name', type: 't', value });
  }

  private checkUnblocked(): void {
    const { blocked } = this.files;
    if (blocked) refuse(`No collision can be saved until this is put right and the model is opened again. ${blocked}`);
  }
}
