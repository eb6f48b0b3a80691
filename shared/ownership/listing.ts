import { isAsset, nameOf } from '../collada/asset';
import type { Assets } from '../collada/assets';
import { borrowedName } from '../collada/titles';
import type { Users } from '../collada/users';
import { changesInWords } from '../update/words';
import type { XmlElement } from '../xml/element';
import type { Key } from '../xml/key';
import { ownerOf, writtenOwner } from './owner';
import { formersOf, readOrigin, recordedOrigin, recordOf } from './record';

export interface OwnedAsset {
  key: Key;
  kind: string;
  name: string;
  /** For one without a name, the name of what uses it, or of its file. */
  usedBy?: string;
  owner?: string;
  /** The tool that it came from, if another owns it now. */
  formerOwner?: string;
  /** Of a material, the owner of its effect, which holds the colours. */
  effectOwner?: string;
}

export interface Owners {
  /** The file's own. */
  owner?: string;
  assets: OwnedAsset[];
  /** The nodes that updates leave deleted. */
  deleted: string[];
  /** The scene may show assets of other files, which are not listed. */
  hasReferences: boolean;
}

export interface History {
  /** Oldest first. */
  steps: { tool: string; author?: string; comment?: string }[];
  /** The file that it was embedded from. */
  source?: string;
  /** What Daedal has changed, in words. */
  changes: string[];
}

export function ownersOf(assets: Assets, users: Users): Owners {
  const describe = (asset: XmlElement): OwnedAsset => {
    const [owner, first] = [ownerOf(asset), recordedOrigin(asset)?.tool];
    const instance = asset.name === 'material' ? asset.child('instance_effect') : undefined;
    const effect = instance && assets.resolve(instance);
    return {
      key: asset.key,
      kind: asset.name,
      name: nameOf(asset),
      usedBy: borrowedName(asset, users),
      owner,
      formerOwner: first === owner ? undefined : first,
      effectOwner: effect && ownerOf(effect),
    };
  };
  const deleted = assets.own.flatMap(({ root }) => recordOf(root)?.all('deleted') ?? []).map(readOrigin);
  return {
    owner: ownerOf(assets.main.root),
    assets: assets.own.flatMap(({ root }) => root.subtree().filter(isAsset).map(describe)),
    hasReferences: assets.documents.length > assets.own.length,
    deleted: deleted.map((origin) => origin.source_name ?? origin.source_id ?? 'Node'),
  };
}

export function historyOf(asset: XmlElement): History {
  const origin = recordedOrigin(asset);
  const steps = (asset.child('asset')?.all('contributor') ?? []).flatMap((contributor) => {
    const [tool, author, comment] = ['authoring_tool', 'author', 'comments'].map(
      (name) => contributor.child(name)?.text,
    );
    return tool ? { tool, author, comment } : [];
  });
  const exporter = origin?.new || origin?.embedded ? undefined : writtenOwner(asset.document.root);
  const isInherited = exporter && (!steps.length || origin?.tool === ownerOf(asset.document.root));
  return {
    steps: [
      ...(isInherited
        ? [{ tool: steps.length ? exporter : (writtenOwner(asset) ?? exporter), comment: 'Exported.' }]
        : []),
      ...steps,
    ],
    source: origin?.embedded && origin.file,
    changes: changesInWords([...formersOf(asset).keys()]),
  };
}
