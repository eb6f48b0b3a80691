import { assetOf, describe } from '../collada/asset';
import type { Assets, Reference } from '../collada/assets';
import type { XmlDocument } from '../xml/document';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';

/** `changed` is a file whose new version cannot be read yet, so that the last one still shows. */
export type ReferenceState = 'loaded' | 'muted' | 'missing' | 'guessed' | 'changed' | 'unreadable';

/** A reference, by the root of the document that names it. */
export interface ReferenceId {
  document: Key;
  written: string;
}

export interface ReferenceRow extends ReferenceId {
  /** 0 for those of the open file, which alone can be changed. The rows of a document follow its own. */
  depth: number;
  /** The path of the document that names it. */
  from: string;
  kind: Reference['kind'];
  state: ReferenceState;
  path?: string;
  error?: string;
  /** The assets that name it. */
  users: { key: Key; asset: string }[];
}

function stateOf({ path, muted, error, document, guessed }: Reference): ReferenceState {
  if (!path) return 'missing';
  if (error) return document ? 'changed' : 'unreadable';
  return muted ? 'muted' : guessed ? 'guessed' : 'loaded';
}

const ORDER: Reference['kind'][] = ['document', 'image', 'other'];

/** The dependency tree, depth first. A document's own references are listed where it first appears. */
export function referenceTree(assets: Assets, usersOf: (reference: Reference) => Iterable<XmlElement>): ReferenceRow[] {
  const rows: ReferenceRow[] = [];
  const listed = new Set(assets.own);
  const under = (document: XmlDocument, depth: number) =>
    assets
      .referencesOf(document)
      .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind) || a.written.localeCompare(b.written, 'en'))
      .map((reference) => ({ reference, from: document, depth }));
  const waiting = assets.own.flatMap((document) => under(document, 0)).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { reference, from, depth } = next;
    const { written, kind, path, error, document } = reference;
    const assetsUsing = new Set(Array.from(usersOf(reference), (user) => assetOf(user) ?? user));
    const users = [...assetsUsing].map((asset) => ({ key: asset.key, asset: describe(asset) }));
    rows.push({
      document: from.root.key,
      from: from.path,
      depth,
      written,
      kind,
      state: stateOf(reference),
      path,
      error,
      users,
    });
    if (!document || listed.has(document)) continue;
    listed.add(document);
    for (const inner of under(document, depth + 1).reverse()) waiting.push(inner);
  }
  return rows;
}
