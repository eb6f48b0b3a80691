import type { Placement } from '../../shared/scene/scene';

/** The placement and all above it, nearest first. */
export function lineOf(placement: Placement): Placement[] {
  const line: Placement[] = [];
  for (let above: Placement | undefined = placement; above; above = above.parent) line.push(above);
  return line;
}

/** Those whose elements lie in no other's, each element once, however many times it is instanced. */
export function topmost(placements: Iterable<Placement>): Placement[] {
  const nodes = [...placements].filter(({ parent }) => parent);
  const steps = new Set(nodes.map(({ step }) => step));
  const tops = nodes.filter((placement) => !lineOf(placement).some(({ step }, up) => up > 0 && steps.has(step)));
  return [...new Map(tops.map((placement) => [placement.step, placement])).values()];
}

const readOnly = ({ node }: Placement): string => `"${node.name}" is in a referenced file, which is read-only here.`;

/** Why the placements cannot move under `parent`, if there is a reason. */
export function refusalToMove(placements: readonly Placement[], parent: Placement): string | undefined {
  if (parent.node.reference) return readOnly(parent);
  const above = new Set(lineOf(parent).map(({ node }) => node.key));
  for (const placement of placements) {
    const { node, isInstanced } = placement;
    if (isInstanced) return `"${node.name}" is an instance. Move the node that holds it.`;
    if (node.reference) return readOnly(placement);
    if (above.has(node.key)) return `"${node.name}" cannot move into itself.`;
  }
}

/** Whether the element that places it, a node or an `<instance_node>`, is in the open file. */
export const isPlacedHere = ({ parent }: Placement): boolean => !!parent && !parent.node.reference;

export function toggled<Value>(set: ReadonlySet<Value>, value: Value): Set<Value> {
  const result = new Set(set);
  if (!result.delete(value)) result.add(value);
  return result;
}
