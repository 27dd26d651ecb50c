import { messageOf, mismatch, type Labels, type Taint, type Toleration } from '@berth/sdk';
import { qualifiedName, type DaemonSetObject, type PodSpec } from '../api/objects.js';
import { constraintsOf, type NodeConstraints } from './constraints.js';
import { hostPortsOf } from './host-ports.js';
import { effectiveRequests } from './requests.js';
import { resourcesOf, sum, type Resources } from './resources.js';

/** The DaemonSet controller adds these to each of its pods. */
const TOLERATED = {
  NoExecute: ['not-ready', 'unreachable'],
  NoSchedule: ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable'],
};

export interface Daemon {
  readonly constraints: NodeConstraints;
  /** Its pod slot included. */
  readonly requests: Resources;
  readonly hostPorts: readonly string[];
}

function daemonOf(spec: PodSpec): Daemon {
  const tolerate = (effect: Taint['effect'], names: string[]) =>
    names.map((name): Toleration => ({
      key: `node.kubernetes.io/${name}`,
      operator: 'Exists',
      value: '',
      effect,
    }));
  const constraints = constraintsOf(spec);
  const tolerations = [
    ...constraints.tolerations,
    ...tolerate('NoExecute', TOLERATED.NoExecute),
    ...tolerate('NoSchedule', TOLERATED.NoSchedule),
    ...tolerate('NoSchedule', spec.hostNetwork ? ['network-unavailable'] : []),
  ];
  return {
    constraints: { ...constraints, tolerations },
    requests: sum([effectiveRequests({ spec }), resourcesOf({ pods: '1' })]),
    hostPorts: hostPortsOf(spec),
  };
}

/** The DaemonSets that could put a pod on a new node. */
export function daemonsOf(daemonSets: readonly DaemonSetObject[]) {
  const daemons: Daemon[] = [];
  const warnings: string[] = [];
  for (const { metadata, spec } of daemonSets) {
    if (metadata.deletionTimestamp || spec.template.spec.nodeName) continue;
    try {
      daemons.push(daemonOf(spec.template.spec));
    } catch (error) {
      const name = qualifiedName(metadata);
      warnings.push(`The DaemonSet ${name} is not taken off new nodes: ${messageOf(error)}`);
    }
  }
  return { daemons, warnings };
}

export function overheadOn(
  node: { readonly labels: Labels; readonly taints: readonly Taint[] },
  daemons: readonly Daemon[],
) {
  const admitted = daemons.filter(({ constraints }) => !mismatch(constraints, node));
  return {
    requests: sum(admitted.map(({ requests }) => requests)),
    hostPorts: [...new Set(admitted.flatMap(({ hostPorts }) => hostPorts))],
  };
}
