import type { Question } from '../ipc/workspace';
import { firstFew } from '../words';
import type { Claim } from './guard';

const MOST_NAMED = 6;

export const LOSSES: Record<string, string> = {
  node: 'where it stands, what it holds or which materials it wears',
  effect: 'its colours, textures or shaders',
  geometry: 'its shape or UVs',
};

/** "a, b, and c". A long list ends with a count. */
export function inList(words: readonly string[]): string {
  const rest = words.length - MOST_NAMED;
  return new Intl.ListFormat('en').format(rest > 1 ? [...words.slice(0, MOST_NAMED), `${rest} more`] : words);
}

export function claimSummary(claims: readonly Claim[]): string {
  const owners = [...new Set(claims.map(({ owner }) => owner))];
  const what = claims.length === 1 ? `the ${claims[0].asset}` : `${claims.length} of the assets that this changes`;
  return `${inList(owners)} ${owners.length > 1 ? 'own' : 'owns'} ${what}.`;
}

/** Names the assets, their owners and what taking them costs. */
export function ownershipQuestion(claims: readonly Claim[]): Question {
  const tool = inList([...new Set(claims.map(({ owner }) => owner))]);
  const [{ kind, deleted }] = claims;
  const isOne = claims.length === 1;
  const named = firstFew(
    claims.map(({ asset, owner }) => `${asset} (${owner})`),
    MOST_NAMED,
  ).map((line) => `• ${line}`);
  const loss = deleted
    ? `stay deleted when you update from a new ${tool} export`
    : `keep your change when you update from a new ${tool} export. Later changes made in ${tool} to ${
        (isOne && LOSSES[kind]) || (isOne ? 'it' : 'them')
      } will be ignored`;
  const paragraphs = [
    ...(isOne ? [] : [named.join('\n')]),
    `If Daedal takes ${isOne ? 'it, it' : 'them, they'} will ${loss}. The rest of the file stays with its owner.`,
    `If Daedal takes the whole file, updates from ${tool} stop altogether.`,
  ];
  return {
    message: claimSummary(claims),
    detail: paragraphs.join('\n\n'),
    choices: [
      { id: 'assets', label: isOne ? 'Take This Asset' : 'Take These Assets' },
      { id: 'file', label: 'Take the Whole File' },
    ],
  };
}
