import type { TestCluster, TestGuest, TestHaRule } from './cluster.js';
import { isManaged, sidOf } from './guests.js';

function rulesOn(guest: TestGuest, type: TestHaRule['type'], cluster: TestCluster): TestHaRule[] {
  if (!isManaged(guest, cluster)) return [];
  return (cluster.haRules ?? []).filter(
    (rule) => rule.type === type && !rule.disable && !rule.errors && names(rule, guest),
  );
}

function names(rule: TestHaRule, guest: TestGuest): boolean {
  return rule.resources.split(',').includes(sidOf(guest));
}

function related(guest: TestGuest, affinity: TestHaRule['affinity'], cluster: TestCluster) {
  return rulesOn(guest, 'resource-affinity', cluster)
    .filter((rule) => rule.affinity === affinity)
    .flatMap((rule) => cluster.guests.filter((other) => other !== guest && names(rule, other)))
    .filter((other) => isManaged(other, cluster));
}

/** The guest, then all that positive rules make move with it. */
export function bundleOf(guest: TestGuest, cluster: TestCluster): TestGuest[] {
  const bundle = new Set([guest]);
  for (const member of bundle) {
    for (const partner of related(member, 'positive', cluster)) bundle.add(partner);
  }
  return [...bundle];
}

/** The resources whose rules keep the guest off `node`. */
export function blockersOn(node: string, guest: TestGuest, cluster: TestCluster) {
  const forbids = ({ strict, nodes = '', affinity }: TestHaRule) =>
    strict &&
    nodes.split(',').some((entry) => entry.split(':')[0] === node) === (affinity === 'negative');
  return bundleOf(guest, cluster).flatMap((member) => [
    ...related(member, 'negative', cluster)
      .filter((rival) => rival.node === node)
      .map((rival) => ({ sid: sidOf(rival), cause: 'resource-affinity' })),
    ...rulesOn(member, 'node-affinity', cluster)
      .filter(forbids)
      .map(() => ({ sid: sidOf(member), cause: 'node-affinity' })),
  ]);
}
