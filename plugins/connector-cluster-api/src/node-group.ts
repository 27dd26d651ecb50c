import { qualifiedName } from '@berth/kubernetes';
import { compareIds, fields, messageOf } from '@berth/sdk';
import { GROUP } from './management.js';
import { conditionIn, replicasOf, type MachineDeployment } from './objects.js';
import type { ClusterApiOptions } from './options.js';

export const POOL = 'berth/pool';
export const AUTOSCALER_SIZE = {
  min: `${GROUP}/cluster-api-autoscaler-node-group-min-size`,
  max: `${GROUP}/cluster-api-autoscaler-node-group-max-size`,
};
const MIN_SIZE = ['berth/min-size', AUTOSCALER_SIZE.min];

/** A MachineDeployment that has been handed to Berth: one flavor, in at most one zone. */
export interface NodeGroup {
  readonly deployment: MachineDeployment;
  /** `namespace/name`. */
  readonly name: string;
  readonly poolId: string;
  readonly flavorId: string;
  readonly zone?: string;
  readonly poolPriority?: number;
  readonly priority?: number;
  readonly minNodes?: number;
  readonly maxNodes?: number;
  /** Why it must not grow now. */
  readonly obstacle?: string;
}

/** The number in the first of these annotations that is set. */
function numberIn(deployment: MachineDeployment, keys: string[], least = 0) {
  const { annotations = {} } = deployment.metadata;
  const key = keys.find((one) => annotations[one] !== undefined);
  if (key === undefined) return undefined;
  const text = annotations[key]!.trim();
  if (/^-?\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`its annotation ${key} must be a whole number${least < 0 ? '' : ', 0 or more'}`);
}

export const hasAutoscalerSizes = ({ metadata }: MachineDeployment) =>
  Object.values(AUTOSCALER_SIZE).every((key) => metadata.annotations?.[key] !== undefined);

/** A minimum that cannot be read keeps every node. */
function minimumOf(deployment: MachineDeployment): number | undefined {
  try {
    return numberIn(deployment, MIN_SIZE);
  } catch {
    return replicasOf(deployment);
  }
}

function settingsOf(deployment: MachineDeployment) {
  // Above Cluster Autoscaler's limit, an update that leaves the replicas out would cut them back.
  const limits = ['berth/max-size', AUTOSCALER_SIZE.max].flatMap(
    (key) => numberIn(deployment, [key]) ?? [],
  );
  if (limits.length === 0) throw new Error(`it has no limit; annotate ${AUTOSCALER_SIZE.max}`);
  const maxNodes = Math.min(...limits);
  if ((numberIn(deployment, MIN_SIZE) ?? 0) > maxNodes)
    throw new Error('its min-size is above its max-size');
  return {
    poolPriority: numberIn(deployment, ['berth/pool-priority'], -Infinity),
    priority: numberIn(deployment, ['berth/priority'], -Infinity),
    maxNodes,
  };
}

/** The API server records who last wrote each field, and Cluster Autoscaler writes only the replicas. */
const isScaledByAutoscaler = (deployment: MachineDeployment) =>
  hasAutoscalerSizes(deployment) &&
  deployment.metadata.managedFields?.some(({ manager }) =>
    manager?.startsWith('cluster-autoscaler'),
  );

function holdOn(deployment: MachineDeployment, options: ClusterApiOptions): string | undefined {
  const { metadata, spec } = deployment;
  if (metadata.deletionTimestamp) return 'it is being deleted';
  if (options.clusterAutoscaler !== 'absent' && isScaledByAutoscaler(deployment))
    return 'Cluster Autoscaler scales it; keep that off the deployment, then set the option clusterAutoscaler: absent';
  if (spec?.paused || metadata.annotations?.[`${GROUP}/paused`] !== undefined)
    return 'it is paused';
  return conditionIn(deployment, 'Paused')?.status === 'True'
    ? 'it or its Cluster is paused'
    : undefined;
}

/** Undefined without the annotation `berth/pool`, or when a name cannot be an id. */
export function nodeGroupOf(
  deployment: MachineDeployment,
  options: ClusterApiOptions,
): NodeGroup | undefined {
  const { metadata, spec } = deployment;
  const poolId = metadata.annotations?.[POOL];
  const flavorId = metadata.annotations?.['berth/flavor'] ?? metadata.name;
  const zone = spec?.template?.spec?.failureDomain || undefined;
  const ids = [poolId, flavorId, ...(zone ? [zone] : [])];
  if (!poolId || !ids.every((id) => fields.identifier.safeParse(id).success)) return undefined;
  const group = {
    deployment,
    name: qualifiedName(metadata),
    poolId,
    flavorId,
    zone,
    minNodes: minimumOf(deployment),
  };
  try {
    return { ...group, ...settingsOf(deployment), obstacle: holdOn(deployment, options) };
  } catch (error) {
    return { ...group, obstacle: messageOf(error) };
  }
}

type Identity = Pick<NodeGroup, 'poolId' | 'flavorId' | 'zone'>;

export const isSameFlavor = (a: Identity, b: Identity) =>
  a.poolId === b.poolId && a.flavorId === b.flavorId && a.zone === b.zone;

export function nodeGroupsOf(
  deployments: readonly MachineDeployment[],
  options: ClusterApiOptions,
) {
  const groups: NodeGroup[] = [];
  const warnings: string[] = [];
  const age = ({ metadata }: MachineDeployment) => `${metadata.creationTimestamp} ${metadata.name}`;
  // Oldest first, so that a copy never takes the place of the deployment it was made from.
  for (const deployment of deployments.toSorted((a, b) => compareIds(age(a), age(b)))) {
    const { metadata } = deployment;
    const leaveOut = (why: string) =>
      warnings.push(`The MachineDeployment ${qualifiedName(metadata)} is left out: ${why}`);
    const group = nodeGroupOf(deployment, options);
    const twin = group && groups.find((other) => isSameFlavor(other, group));
    if (twin) leaveOut(`${twin.name} has the same pool, flavor and zone; change berth/flavor`);
    else if (group) groups.push(group);
    else if (Object.keys(metadata.annotations ?? {}).some((key) => key.startsWith('berth/'))) {
      leaveOut(`it needs a one-line name in the annotation ${POOL}, and in berth/flavor if set`);
    }
  }
  return { groups, warnings };
}
