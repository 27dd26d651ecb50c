import { groupBy } from '@berth/connector-kit';
import {
  messageOf,
  parseInput,
  workloadSpecSchema,
  type WorkloadInput,
  type WorkloadSpecInput,
} from '@berth/sdk';
import { conditionOf, qualifiedName, type PodObject } from '../api/objects.js';
import { constraintsOf, type NodeConstraints } from './constraints.js';
import { locksOf, type BoundPod, type LockContext } from './locks.js';
import { MAX_RULES, shorten, shortenKeys } from './names.js';
import { placementReader, type Placement, type Surroundings } from './placement.js';
import { effectiveRequests } from './requests.js';
import { sizesOf, type Sizes } from './resources.js';

/** By convention, pods below this priority use spare room and are not worth a new node. */
const LOWEST_PRIORITY = -10;
const MAX_WARNINGS = 10;

export const isFinished = ({ status }: PodObject) =>
  status?.phase === 'Succeeded' || status?.phase === 'Failed';

/** A DaemonSet's pod or a static one. Either belongs to one node. */
export function isSystem({ metadata }: PodObject): boolean {
  return (
    metadata.annotations?.['kubernetes.io/config.mirror'] !== undefined ||
    (metadata.ownerReferences ?? []).some(({ kind }) => kind === 'DaemonSet')
  );
}

export const isStopping = ({ metadata }: PodObject) => metadata.deletionTimestamp !== undefined;

const mustBeMoved = (pod: PodObject) => !isSystem(pod) && !isStopping(pod);

/** By node name, the DaemonSet and static pods that run there. */
export function systemPodsOf(pods: readonly PodObject[]) {
  const running = pods.filter((pod) => isSystem(pod) && !isStopping(pod) && !isFinished(pod));
  return groupBy(running, ({ spec }) => spec.nodeName);
}

export const isExpendable = ({ spec }: PodObject) => (spec.priority ?? 0) < LOWEST_PRIORITY;

/** The scheduler has tried and failed, and preemption is not making room. */
export function needsNode(pod: PodObject): boolean {
  const scheduled = conditionOf(pod, 'PodScheduled');
  return (
    scheduled?.status === 'False' &&
    scheduled.reason === 'Unschedulable' &&
    !pod.status?.nominatedNodeName &&
    mustBeMoved(pod) &&
    !isExpendable(pod)
  );
}

/** What can be read of a pod, and why the rest cannot. */
type Shape =
  | { sizes: Sizes; constraints: NodeConstraints; problem?: undefined }
  | { sizes?: Sizes; constraints?: undefined; problem: string };

/** Checks each shape against Berth's model, so that one odd pod cannot fail the whole inventory. */
function shapeReader(): (pod: PodObject) => Shape {
  // Replicas have equal constraints, which are then checked and stored once.
  const checked = new Map<string, NodeConstraints>();
  return (pod) => {
    let sizes: Sizes | undefined;
    try {
      sizes = sizesOf(effectiveRequests(pod));
      const constraints = constraintsOf(pod.spec);
      const key = JSON.stringify(constraints);
      if (!checked.has(key)) {
        parseInput(workloadSpecSchema, { name: 'pod', cpuCores: 0, memoryMiB: 0, ...constraints });
        checked.set(key, constraints);
      }
      return { sizes, constraints: checked.get(key)! };
    } catch (error) {
      return { sizes, problem: messageOf(error).split('\n')[0]! };
    }
  };
}

function commonFields(pod: PodObject, { constraints }: Shape, placement: Placement) {
  const { unchecked: untested, ...rules } = placement;
  const unchecked = [
    ...(constraints ? [] : ['node selector, node affinity and tolerations']),
    ...untested,
  ];
  return {
    name: shorten(qualifiedName(pod.metadata)),
    kind: 'container' as const,
    labels: shortenKeys(pod.metadata.labels),
    ...constraints,
    ...rules,
    // An unchecked constraint keeps a node, so none is listed for a pod that needs no other node.
    ...(mustBeMoved(pod) && unchecked.length > 0 && { unchecked: unchecked.slice(0, MAX_RULES) }),
  };
}

export function mapPods(all: readonly PodObject[], context: LockContext & Surroundings) {
  const nodeIds = new Set(context.nodes.map(({ id }) => id));
  // A pod can outlive its node for a while.
  const pods = all.filter(
    (pod) =>
      !isFinished(pod) && (pod.spec.nodeName ? nodeIds.has(pod.spec.nodeName) : needsNode(pod)),
  );
  const placementOf = placementReader(pods, mustBeMoved, context);
  const shapeOf = shapeReader();
  const bound: BoundPod[] = [];
  const pending: WorkloadSpecInput[] = [];
  const warnings: string[] = [];

  for (const pod of pods) {
    const shape = shapeOf(pod);
    const fields = commonFields(pod, shape, placementOf(pod));
    const extra = { ...shape.sizes?.extra, ...context.attachLimits.neededBy(pod) };
    if (pod.spec.nodeName) {
      const workload: WorkloadInput = {
        id: fields.name,
        nodeId: pod.spec.nodeName,
        state: pod.status?.phase === 'Pending' ? 'pending' : 'running',
        system: isSystem(pod),
        stopping: isStopping(pod),
        // With its constraints unknown, no other node can be said to take it.
        pinned: shape.problem !== undefined,
        ...(shape.sizes ?? { cpuCores: null, memoryMiB: null }),
        extra,
        ...fields,
      };
      bound.push({ pod, workload });
    } else if (shape.problem === undefined) pending.push({ ...shape.sizes, extra, ...fields });
    else warnings.push(`No node is ordered for the pod ${fields.name}: ${shape.problem}`);
  }

  const locks = locksOf(
    bound.filter(({ pod }) => mustBeMoved(pod)),
    context,
  );
  const workloads = bound.map(({ pod, workload }) =>
    locks.has(pod) ? { ...workload, lock: locks.get(pod) } : workload,
  );

  const more = warnings.splice(MAX_WARNINGS).length;
  if (more > 0) warnings.push(`No node is ordered for ${more} more pods that Berth cannot read`);
  return { workloads, pending, warnings };
}
