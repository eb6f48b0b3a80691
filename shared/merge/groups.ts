import { CHANNELS } from '../collada/effect';
import { isTransform } from '../collada/stack';
import { authoringTools } from '../ownership/owner';
import { toolName } from '../ownership/tools';
import type { XmlElement } from '../xml/element';
import { sameElement, sameElements } from './equal';
import { changedSide, mapThree, SIDES, type Three, type Trio } from './trio';
import { valueWords } from './words';

/** Children that only make sense together. */
export interface Group {
  property: string;
  /** Asked when each side has changed the group in its own way. Without it, that is a conflict. */
  canCombine?(members: Three<XmlElement[]>, trios: Trio<XmlElement>[]): boolean;
  words?(members: XmlElement[]): string | undefined;
}

const labelOf = (transform: XmlElement) => transform.attribute('sid') ?? transform.name;

/** Steps of a stack change apart, as long as only one side adds, removes or reorders them. */
export const TRANSFORM: Group = {
  property: 'transform',
  canCombine(members, trios) {
    const shapes = mapThree(members, (stack) => stack.map(labelOf).join(' '));
    const isLost = ({ base, ours, theirs }: Trio<XmlElement>) => {
      const kept = ours ?? theirs;
      return base && kept && !(ours && theirs) && !sameElement(base, kept);
    };
    const added = SIDES.map((side) => trios.some((trio) => !trio.base && trio[side] && !(trio.ours && trio.theirs)));
    return !!changedSide(shapes) && !trios.some(isLost) && !added.every(Boolean);
  },
  words: (stack) => `made it ${stack.map(labelOf).join(', ') || 'empty'}`,
};

function ownerAmong([contributor]: XmlElement[]): string | undefined {
  const holder = contributor?.parent?.parent;
  const tool = holder && authoringTools(holder).at(-1);
  return tool && toolName(tool);
}

/** Two histories join, unless they end at different owners. */
const OWNER: Group = {
  property: 'owner',
  canCombine(members) {
    const owners = mapThree(members, ownerAmong);
    const handedOver = (side: 'ours' | 'theirs') =>
      owners[side] !== owners.base || members[side].length > members.base.length;
    return owners.ours === owners.theirs || !SIDES.every(handedOver);
  },
  words: (contributors) => `gave it to ${ownerAmong(contributors) ?? 'no tool'}`,
};

const whole = (property: string): Group => ({ property });

const BY_PARENT = new Map(
  Object.entries({
    mesh: whole('mesh'),
    convex_mesh: whole('mesh'),
    spline: whole('spline'),
    brep: whole('shape'),
    skin: whole('skin'),
    morph: whole('morph'),
    animation: whole('keys'),
  }),
);

/** A colour or a texture, never both. */
const CHANNEL = new Map(
  CHANNELS.phong.map((name): [string, Group] => [name, { property: name, words: ([value]) => setWords(value) }]),
);

export function setWords(element: XmlElement | undefined, attribute?: string): string {
  if (!element || (attribute && element.attribute(attribute) === undefined)) return 'removed it';
  const value = valueWords(element, attribute);
  return value ? `set it to ${value}` : 'changed it';
}

export function groupOf({ name, parent }: XmlElement): Group | undefined {
  if (name === 'contributor') return OWNER;
  if (isTransform(name)) return TRANSFORM;
  if (name === 'extra' || name === 'asset' || !parent) return undefined;
  return BY_PARENT.get(parent.name) ?? CHANNEL.get(parent.name);
}

export const isInConflict = (group: Group, members: Three<XmlElement[]>, trios: Trio<XmlElement>[]): boolean =>
  !changedSide(members, sameElements) && !group.canCombine?.(members, trios);
