import type { Finding } from '../api/findings';

/** Keeps the order in which each key first comes. */
function groupBy(findings: readonly Finding[], keyOf: (finding: Finding) => string) {
  const groups = new Map<string, Finding[]>();
  for (const finding of findings) {
    const key = keyOf(finding);
    if (!groups.get(key)?.push(finding)) groups.set(key, [finding]);
  }
  return groups;
}

export const byCluster = (findings: readonly Finding[]) =>
  groupBy(findings, ({ clusterId }) => clusterId);

/** One fault can give every node the same finding, which must not bury the others. */
export const byKind = (findings: readonly Finding[]) =>
  groupBy(findings, ({ clusterId, code, severity }) => `${severity} ${code} ${clusterId}`);
