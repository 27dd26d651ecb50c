import { mismatch } from '@berth/sdk';
import { conditionOf, type NodeObject, type PodObject } from '../api/objects.js';
import { constraintsOf } from '../mapping/constraints.js';
import { sampleOf } from '../mapping/nodes.js';
import { isFinished } from '../mapping/pods.js';
import { effectiveRequests } from '../mapping/requests.js';
import { resourcesOf, subtract, sum } from '../mapping/resources.js';

const needsOf = (pod: PodObject) => sum([effectiveRequests(pod), resourcesOf({ pods: '1' })]);

/** First fit, largest CPU request first, by resources, labels and taints alone. */
export function bindPending(nodes: readonly NodeObject[], pods: readonly PodObject[]): void {
  const live = pods.filter((pod) => !isFinished(pod));
  const hosts = nodes
    .filter((node) => conditionOf(node, 'Ready')?.status === 'True' && !node.spec?.unschedulable)
    .map(sampleOf)
    .map((node) => {
      const taken = sum(live.filter(({ spec }) => spec.nodeName === node.name).map(needsOf));
      return { ...node, free: subtract(node.allocatable, taken) };
    });
  const waiting = live
    .filter(({ spec }) => !spec.nodeName)
    .map((pod) => ({ pod, needs: needsOf(pod) }))
    .sort((a, b) => Number((b.needs.get('cpu') ?? 0n) - (a.needs.get('cpu') ?? 0n)));

  for (const { pod, needs } of waiting) {
    const host = hosts.find(
      (node) =>
        !mismatch(constraintsOf(pod.spec), node) &&
        [...needs].every(([name, amount]) => amount <= (node.free.get(name) ?? 0n)),
    );
    if (!host) continue;
    host.free = subtract(host.free, needs);
    pod.spec.nodeName = host.name;
    pod.status = { phase: 'Running' };
  }
}
