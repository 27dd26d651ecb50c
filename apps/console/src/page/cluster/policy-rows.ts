const isSection = (value: unknown): value is object =>
  typeof value === 'object' &&
  value !== null &&
  !Array.isArray(value) &&
  Object.keys(value).length > 0;

/** Each setting under its name in the configuration, such as `rebalance.schedule.mode`. */
export function settingsOf(policy: unknown, name = ''): [name: string, value: string][] {
  if (!isSection(policy))
    return [[name, typeof policy === 'string' ? policy : JSON.stringify(policy)]];
  return Object.entries(policy).flatMap(([key, value]) =>
    settingsOf(value, name ? `${name}.${key}` : key),
  );
}
