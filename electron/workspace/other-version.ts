import { assetOf } from '../../shared/collada/asset';
import { Users } from '../../shared/collada/users';
import type { Choices, Comparison } from '../../shared/ipc/compare';
import { diffDocuments, type Located } from '../../shared/merge/diff';
import { Merge, type Merged } from '../../shared/merge/merge';
import { inEncodingOf, renamingWords } from '../../shared/merge/prepare';
import type { SceneUpdate } from '../../shared/scene/types';
import { bytesOf, concat, sameBytes } from '../../shared/xml/bytes';
import type { XmlDocument } from '../../shared/xml/document';
import type { XmlElement } from '../../shared/xml/element';
import { documentOf, documentOrEmpty, type FileVersion } from '../files/versions';
import type { Opened } from './loader';
import { sceneInPieces } from './view';
import type { Workspace } from './workspace';

/** Another version of the open file. With a base, it can be merged in. */
export class OtherVersion {
  onMerged?: () => unknown;
  private readonly users: Users;
  private prepared?: { revision: number; merge: Merge };
  private pieces?: SceneUpdate[];

  constructor(
    private readonly workspace: Workspace,
    readonly name: string,
    private readonly opened: Opened,
    private readonly base?: FileVersion,
  ) {
    this.users = new Users(opened.assets);
  }

  comparison(choices: Choices): Comparison {
    const { main } = this.workspace.assets;
    const located = diffDocuments(this.opened.assets.main, main);
    const marks = {
      own: marksOf(located, 'after', this.workspace.users),
      other: marksOf(located, 'before', this.users),
    };
    const merged = this.merged(choices);
    const rows = (list: Located[], own: 'before' | 'after') =>
      list.map((each) => ({ ...each.difference, element: each[own]?.key }));
    if (!merged) return { name: this.name, marks, differences: rows(located, 'after') };
    // The merge works on a fresh reading of the open file, whose keys count its elements.
    const elements = main.root.subtree();
    const conflicts = merged.conflicts.map((conflict) => ({
      ...conflict,
      element: elements[conflict.element ?? -1]?.key,
    }));
    const notes = merged.renamed.map(renamingWords);
    if (!haveSameMargins(main, merged.document)) {
      notes.push('What they changed before or after the <COLLADA> element is left out. "daedal merge" takes that too.');
    }
    const differences = rows(diffDocuments(main, merged.document, 0), 'before');
    return { name: this.name, marks, differences, merge: { conflicts, notes } };
  }

  merged(choices: Choices): Merged | undefined {
    return this.prepare()?.result((key) => choices[key] ?? 'ours');
  }

  /** The merge for the open file as it is now, if there is a base. */
  prepare(): Merge | undefined {
    const { main } = this.workspace.assets;
    if (!this.base) return undefined;
    if (this.prepared?.revision !== main.revision) {
      const ours = documentOf({ path: main.path, bytes: concat(main.pieces()) });
      const theirs = documentOf({ path: this.opened.origin, bytes: this.opened.snapshot.pieces[0] });
      const documents = {
        ours,
        base: inEncodingOf(ours, documentOrEmpty(this.base)),
        theirs: inEncodingOf(ours, theirs),
      };
      this.prepared = { revision: main.revision, merge: new Merge(documents) };
    }
    return this.prepared.merge;
  }

  async scenePiece(index: number): Promise<SceneUpdate | null> {
    this.pieces ??= await sceneInPieces(this.opened);
    const piece = this.pieces[index] ?? null;
    if (!piece) this.pieces = undefined;
    return piece;
  }
}

const haveSameMargins = (a: XmlDocument, b: XmlDocument) =>
  sameBytes(bytesOf(a.root.lead), bytesOf(b.root.lead)) && sameBytes(bytesOf(a.epilog), bytesOf(b.epilog));

/** A changed image changes the materials that show it, and a changed mesh its skins. */
function marksOf(located: readonly Located[], version: 'before' | 'after', users: Users): Comparison['marks']['own'] {
  const having = (isChanged: boolean) =>
    located.flatMap((each) => ((each.difference.status === 'changed') === isChanged && each[version]) || []);
  const changed = new Set<XmlElement>(having(true));
  for (const asset of changed) {
    if (!['image', 'effect', 'geometry', 'controller'].includes(asset.name)) continue;
    for (const user of users.of(asset).map(assetOf)) if (user && user.name !== 'node') changed.add(user);
  }
  return { only: having(false).map(({ key }) => key), changed: [...changed].map(({ key }) => key) };
}
