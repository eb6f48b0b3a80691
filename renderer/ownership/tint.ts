import type { Owners } from '../../shared/ownership/listing';
import { DAEDAL } from '../../shared/ownership/tools';
import type { Tint, Tone } from '../store/tint';

export const TINT_TITLE = 'Owners';
export const NO_OWNER = 'No owner';

const OTHERS = ['#5a92e8', '#7fbf55', '#c77dd8', '#4fc3c0', '#e5605a', '#d9d36a'];

/** A colour for each owner, Daedal's first and the file's own last. */
export function tonesOf({ owner: fileOwner, assets }: Owners): Map<string | undefined, Tone> {
  const present = new Set(assets.map(({ owner }) => owner));
  const others = [...present].filter((owner) => owner !== DAEDAL && owner !== fileOwner).sort();
  const colorOf = (owner?: string) =>
    owner === DAEDAL ? '#e9a23b' : owner === fileOwner ? '#8d939e' : OTHERS[others.indexOf(owner) % OTHERS.length];
  const owners = [...new Set([DAEDAL, ...others, fileOwner])].filter((owner) => present.has(owner));
  return new Map(owners.map((owner) => [owner, { label: owner ?? NO_OWNER, color: colorOf(owner) }]));
}

const REFERENCED: Tone = { label: 'Another file', color: '#4b4f57' };

/** A surface has a node, a mesh and materials, each with an owner. It shows the one that is not the file's. */
export function tintByOwner(owners: Owners): Tint {
  const tones = tonesOf(owners);
  const byKey = new Map(owners.assets.map((asset) => [asset.key, asset]));
  return {
    title: TINT_TITLE,
    legend: [...tones.values(), ...(owners.hasReferences ? [REFERENCED] : [])],
    toneOf({ node }, { target, bindings }) {
      const parts = [node.key, target, ...bindings.map(({ material }) => material ?? -1)].flatMap(
        (key) => byKey.get(key) ?? [],
      );
      const all = parts.flatMap(({ owner, effectOwner }) => [owner, effectOwner ?? owner]);
      const shown = all.includes(DAEDAL) ? DAEDAL : (all.find((owner) => owner !== owners.owner) ?? owners.owner);
      return (parts.length ? tones.get(shown) : undefined) ?? REFERENCED;
    },
  };
}
