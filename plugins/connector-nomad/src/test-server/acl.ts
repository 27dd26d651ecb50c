export interface TestPolicy {
  node?: 'read' | 'write' | 'deny';
  /** Capabilities, by a namespace's name or by a pattern that ends in `*`. */
  namespaces?: Record<string, string[]>;
}

/** What the server's one token may do. */
export interface TestAcl {
  /** `workload` is a workload identity, and `disabled` lets anyone do anything. */
  kind: 'client' | 'workload' | 'management' | 'disabled';
  policies: Record<string, TestPolicy>;
}

export function defaultAcl(): TestAcl {
  const berth: TestPolicy = { node: 'write', namespaces: { '*': ['read-job', 'list-jobs'] } };
  return { kind: 'client', policies: { berth } };
}

const isUnlimited = ({ kind }: TestAcl) => kind === 'management' || kind === 'disabled';

export function mayUseNodes(acl: TestAcl, level: 'read' | 'write'): boolean {
  const levels = Object.values(acl.policies).map((policy) => policy.node);
  if (isUnlimited(acl)) return true;
  return !levels.includes('deny') && (levels.includes('write') || levels.includes(level));
}

/** Only the closest rule counts: the exact name, or else the longest pattern. */
export function mayUseJobs(acl: TestAcl, namespace: string, capability = 'read-job'): boolean {
  if (isUnlimited(acl)) return true;
  const rules = Object.values(acl.policies).flatMap((one) => Object.entries(one.namespaces ?? {}));
  const names = rules.map(([name]) => name);
  const patterns = names
    .filter((name) => name.endsWith('*') && namespace.startsWith(name.slice(0, -1)))
    .sort((a, b) => b.length - a.length);
  const closest = names.includes(namespace) ? namespace : patterns[0];
  const capabilities = rules.flatMap(([name, granted]) => (name === closest ? granted : []));
  return capabilities.includes(capability) && !capabilities.includes('deny');
}
