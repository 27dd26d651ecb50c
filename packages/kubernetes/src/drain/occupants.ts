// What is on a node now, and what forbids its drain. The rules are those by which a plan keeps a node.
import type { ApiClient } from '../api/client.js';
import { BUDGETS, CLAIMS, listIfAllowed, PODS, VOLUMES } from '../api/lists.js';
import {
  qualifiedName,
  type BudgetObject,
  type ClaimObject,
  type NodeObject,
  type PodObject,
  type VolumeObject,
} from '../api/objects.js';
import { coverageOf, lastingRefusalBy } from '../mapping/budgets.js';
import { boundVolumes, claimsOf, networkClaims, type Storage } from '../mapping/claims.js';
import { isReady, sampleOf } from '../mapping/nodes.js';
import { isFinished, isStopping, isSystem } from '../mapping/pods.js';
import { lockOf, protectionOf } from '../mapping/protection.js';
import { volumeProtection } from '../mapping/volumes.js';

const OTHERS_TAINT = /^(ToBeDeletedByClusterAutoscaler|karpenter\.sh\/disrupt(ed|ion))$/;

export interface Occupants {
  /** The pods that have yet to be evicted. Those of DaemonSets and static ones stay to the end. */
  readonly staying: readonly PodObject[];
  readonly stopping: readonly PodObject[];
  /** They are never detached, since their pods are not evicted. */
  readonly daemonVolumes: readonly VolumeObject[];
  /** Why the node must stay. */
  readonly obstacle?: string;
}

function stateObstacle(node: NodeObject): string | undefined {
  if (node.metadata.deletionTimestamp) return 'someone else is deleting the node';
  const taint = node.spec?.taints?.find(({ key }) => OTHERS_TAINT.test(key));
  if (taint) return `another scaler is removing the node, which has the taint ${taint.key}`;
  // Without its kubelet, nothing can tell whether a pod has really stopped.
  return isReady(node) ? undefined : 'the node is not Ready';
}

async function podObstacle(
  api: ApiClient,
  pods: readonly PodObject[],
  storage: Storage,
  signal: AbortSignal,
) {
  if (pods.length === 0) return undefined;
  const budgets = await listIfAllowed<BudgetObject>(api, BUDGETS, signal);
  if ('unreadable' in budgets) return budgets.unreadable;
  const [coverage, claims] = [coverageOf(budgets, pods), networkClaims(storage)];
  for (const pod of pods) {
    const lock =
      lockOf(pod, coverage.has(pod), claims, Date.now()) ??
      lastingRefusalBy(coverage.get(pod) ?? []);
    if (lock) return `the pod ${qualifiedName(pod.metadata)} must stay: ${lock}`;
  }
  return undefined;
}

export async function readOccupants(
  api: ApiClient,
  node: NodeObject,
  signal: AbortSignal,
): Promise<Occupants> {
  const fieldSelector = `spec.nodeName=${node.metadata.name}`;
  const all = await api.list<PodObject>(PODS, signal, { fieldSelector });
  const hasClaims = all.some((pod) => claimsOf(pod).length > 0);
  const claims = hasClaims ? await listIfAllowed<ClaimObject>(api, CLAIMS, signal) : [];
  const volumes = await listIfAllowed<VolumeObject>(api, VOLUMES, signal);
  const pods = all.filter((pod) => !isFinished(pod));
  const daemons = pods.filter((pod) => isSystem(pod) && !isStopping(pod));
  const staying = pods.filter((pod) => !isSystem(pod) && !isStopping(pod));
  const stopping = pods.filter((pod) => !isSystem(pod) && isStopping(pod));
  const protection =
    protectionOf(node, daemons, Date.now()) ?? volumeProtection(volumes)(sampleOf(node).labels);
  const obstacle =
    stateObstacle(node) ??
    (protection && `the node is protected (${protection})`) ??
    (await podObstacle(api, staying, { claims, volumes }, signal));
  const bound = boundVolumes({ claims, volumes });
  const daemonVolumes = daemons.flatMap(claimsOf).flatMap((claim) => bound.get(claim) ?? []);
  return { staying, stopping, daemonVolumes, obstacle };
}
