/** The set with each of the values added, or removed if it was there. */
export function toggled<Value>(set: ReadonlySet<Value>, values: readonly Value[]): Set<Value> {
  const result = new Set(set);
  for (const value of values) if (!result.delete(value)) result.add(value);
  return result;
}
