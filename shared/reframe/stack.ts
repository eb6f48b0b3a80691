import { insert } from '../collada/insert';
import { stackOf } from '../collada/stack';
import { multiply, transpose, type Matrix } from '../scene/matrix';
import { NEUTRAL, transformMatrix } from '../scene/transform';
import type { TransformKind } from '../scene/types';
import { isIdentity } from '../references/nodes';
import { remove, setAttribute, type Steps } from '../xml/compose';
import type { XmlElement } from '../xml/element';
import { textTag } from '../xml/markup';
import { mapNumbers, matrixMap, transformMap, turns, unturned, type Change, type NumberMap } from './number-map';

/** What becomes of a list of numbers, and so of the curves that drive it. */
export interface Rewrite {
  map: NumberMap;
  /** Its new sid, where that names an axis. */
  sid?: string;
}

export type Rewrites = Map<XmlElement, Rewrite>;

/** A rotation about an axis stays one about an axis, not against it, and is named after it: importers count on both. */
export function rewriteOf(kind: TransformKind, values: readonly number[], sid: string | undefined, change: Change) {
  const map = transformMap(kind, change);
  const axis = values.findIndex(Boolean);
  if (kind !== 'rotate' || !(values[axis] > 0) || values.slice(0, 3).filter(Boolean).length !== 1) return { map };
  const { to, factor: sign } = map[axis];
  const isNamed = sid?.endsWith('XYZ'[axis]) && to !== axis;
  return {
    map: map.map((each) => ({ ...each, factor: each.factor * sign })),
    sid: isNamed ? sid?.slice(0, -1) + 'XYZ'[to] : undefined,
  };
}

export interface StackOptions {
  /** What it places has a way to face, as a camera or a cylinder has, and so must not turn with the axes. */
  keepsAxes?: boolean;
  /** The sids that more than channels may name. */
  pinned?: ReadonlySet<string | undefined>;
}

/** Notes in `rewrites` what becomes of each transform. Returns the change that is in force after the last. */
export function planStack(
  holder: XmlElement,
  change: Change,
  { keepsAxes = false, pinned }: StackOptions,
  rewrites: Rewrites,
): Change {
  const stack = stackOf(holder);
  const aiming = keepsAxes ? stack.findLast(({ kind }) => kind === 'matrix') : undefined;
  let current = change;
  const planned = stack.map((step): Rewrite => {
    const { kind, values, sid } = step;
    const outer = current;
    if (step === aiming || kind === 'lookat') current = unturned(change);
    if (kind === 'matrix') return { map: matrixMap(outer, current) };
    return pinned?.has(sid) ? { map: transformMap(kind, outer) } : rewriteOf(kind, values, sid, outer);
  });
  const sids = stack.flatMap(({ sid }, at) => planned[at].sid ?? sid ?? []);
  const clashes = new Set(sids).size < sids.length;
  rewrites.set(holder, { map: matrixMap(change, keepsAxes ? unturned(change) : change) });
  for (const [at, { element }] of stack.entries())
    rewrites.set(element, clashes ? { map: planned[at].map } : planned[at]);
  return current;
}

/** Converts the transforms of a node, a shape or an attachment. It notes in `rewrites` what it did to each. */
export function* convertStack(
  holder: XmlElement,
  change: Change,
  { keepsAxes = false, pinned }: StackOptions = {},
  rewrites: Rewrites = new Map(),
): Steps {
  const last = planStack(holder, change, { keepsAxes, pinned }, rewrites);
  for (const { element, kind } of stackOf(holder)) {
    const { map = [], sid } = rewrites.get(element) ?? {};
    yield* mapNumbers(element, map, NEUTRAL[kind]);
    if (sid) yield* setAttribute(element, 'sid', sid);
  }
  if (turns(change) && keepsAxes === turns(last))
    yield* appendTurn(holder, keepsAxes ? change.turn : transpose(change.turn));
}

/** On the way back, it takes away the turn that it added on the way there. */
function* appendTurn(holder: XmlElement, turn: Matrix): Steps {
  const last = stackOf(holder).at(-1);
  const cancels = last?.kind === 'rotate' && !last.sid && isIdentity(multiply(transformMatrix(last), turn));
  yield* cancels ? remove(last.element) : insert(holder, turnTag(turn));
}

export function turnTag(turn: Matrix) {
  const axis = [turn[6] - turn[9], turn[8] - turn[2], turn[1] - turn[4]].map(Math.sign);
  const degrees = Math.round((Math.acos((turn[0] + turn[5] + turn[10] - 1) / 2) * 180) / Math.PI);
  const sign = axis.some((part) => part > 0) ? 1 : -1;
  return textTag('rotate', [...axis, degrees].map((value) => sign * value + 0).join(' '));
}
