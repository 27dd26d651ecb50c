/** `Map.groupBy`'s groups, which Node 20 lacks. */
export function groupBy<Value>(
  values: readonly Value[],
  keyOf: (value: Value) => unknown,
): Value[][] {
  const groups = new Map<unknown, Value[]>();
  for (const value of values) {
    const key = keyOf(value);
    const group = groups.get(key);
    if (group) group.push(value);
    else groups.set(key, [value]);
  }
  return [...groups.values()];
}
