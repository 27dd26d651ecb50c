// The constraints of a pod that depend on other pods, or on its volumes.
import type { NodeInput, WorkloadSpec } from '@berth/sdk';
import type { PodObject } from '../api/objects.js';
import { antiAffinityOf } from './anti-affinity.js';
import type { AttachLimits } from './attach-limits.js';
import { claimReader, type Storage } from './claims.js';
import { uncheckedOf } from './constraints.js';
import { hostPortsOf, withoutAddress } from './host-ports.js';
import { MAX_RULES } from './names.js';
import { hasUnsoundSpread, spreadOf } from './spread.js';

export interface Surroundings {
  readonly nodes: readonly NodeInput[];
  readonly hasZones: boolean;
  readonly storage: Storage;
  readonly attachLimits: AttachLimits;
}

export type Placement = Pick<WorkloadSpec, 'affinity' | 'spread' | 'hostPorts' | 'excluded'> & {
  readonly unchecked: readonly string[];
};

/** `pods` are all that run or wait, and `mustBeMoved` tells those that may yet be scheduled. */
export function placementReader(
  pods: readonly PodObject[],
  mustBeMoved: (pod: PodObject) => boolean,
  { nodes, hasZones, storage, attachLimits }: Surroundings,
): (pod: PodObject) => Placement {
  const antiAffinity = antiAffinityOf(pods, hasZones);
  const spreads = spreadOf(pods, pods.filter(mustBeMoved), nodes);
  const ports = new Map(pods.map((pod) => [pod, hostPortsOf(pod.spec)]));
  const claimsOf = claimReader(storage, pods);
  // What the model has no room for on one pod is unknown to every pod that it concerns.
  const lostGroups = new Set(
    [...spreads.values()].flatMap((rules) => rules.slice(MAX_RULES).map(({ group }) => group)),
  );
  const lostPorts = new Set(
    [...ports.values()].flatMap((entries) => entries.slice(MAX_RULES).map(withoutAddress)),
  );

  return (pod) => {
    const [spread, hostPorts] = [spreads.get(pod) ?? [], ports.get(pod)!];
    const { excluded = [], unchecked = [] } = mustBeMoved(pod) ? claimsOf(pod) : {};
    const isSpreadUnknown =
      hasUnsoundSpread(pod) ||
      spread.some((rule) => !rule.countedOnly && lostGroups.has(rule.group));
    return {
      affinity: antiAffinity.get(pod)?.rules ?? [],
      ...(spread.length > 0 && { spread: spread.slice(0, MAX_RULES) }),
      ...(hostPorts.length > 0 && { hostPorts: hostPorts.slice(0, MAX_RULES) }),
      ...(excluded.length > 0 && { excluded }),
      unchecked: [
        ...uncheckedOf(pod),
        ...(antiAffinity.get(pod)?.unchecked ?? []),
        ...new Set(unchecked),
        ...attachLimits.uncheckedOf(pod),
        ...(isSpreadUnknown ? ['topology spread'] : []),
        ...(hostPorts.some((entry) => lostPorts.has(withoutAddress(entry))) ? ['host ports'] : []),
      ],
    };
  };
}
