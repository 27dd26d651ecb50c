// Where a pod's PersistentVolumeClaims let it run.
import { groupBy } from '@berth/connector-kit';
import type { Exclusion, NodeTerm, Requirement } from '@berth/sdk';
import {
  namespaceOf,
  qualifiedName,
  type ClaimObject,
  type CsiNodeObject,
  type PodObject,
  type StorageClassObject,
  type Unreadable,
  type VolumeObject,
} from '../api/objects.js';
import { NO_NODE, termOf } from './constraints.js';
import { MAX_RULES, NODE_NAME, OLD_REGION, OLD_ZONE, REGION, shorten, ZONE } from './names.js';
import { isNetworkStorage, type Volumes } from './volumes.js';

const BIND_COMPLETED = 'pv.kubernetes.io/bind-completed';
const SELECTED_NODE = 'volume.kubernetes.io/selected-node';
const OLD_CLASS = 'volume.beta.kubernetes.io/storage-class';
const NO_PROVISIONER = 'kubernetes.io/no-provisioner';
/** Each label that places a volume, and the one that stands in for it on a node that lacks it. */
const TOPOLOGY_LABELS = new Map([
  [ZONE, undefined],
  [REGION, undefined],
  [OLD_ZONE, ZONE],
  [OLD_REGION, REGION],
]);

/** Each is the cluster's list, or says why Berth does not have it. */
export interface Storage {
  readonly volumes: Volumes;
  readonly claims?: readonly ClaimObject[] | Unreadable;
  readonly storageClasses?: readonly StorageClassObject[] | Unreadable;
  readonly csiNodes?: readonly CsiNodeObject[] | Unreadable;
}

/** An exclusion, or what to call something that cannot be checked. */
type Verdict = Exclusion | string;

export const withoutClaims = (why: string) =>
  `The zones of pods' volumes are not checked, because ${why}`;

/** As `namespace/name`. */
export function claimsOf(pod: PodObject): string[] {
  return (pod.spec.volumes ?? []).flatMap(({ name, persistentVolumeClaim, ephemeral }) => {
    const claim = ephemeral ? `${pod.metadata.name}-${name}` : persistentVolumeClaim?.claimName;
    return claim === undefined ? [] : `${namespaceOf(pod)}/${claim}`;
  });
}

function only(outside: readonly NodeTerm[], reason: string): Verdict {
  const isTooLarge = [outside, ...outside.map((term) => term.matchExpressions)].some(
    ({ length }) => length > MAX_RULES,
  );
  return isTooLarge
    ? `volume topologies beyond ${MAX_RULES} terms`
    : { nodeIds: [], outside, reason };
}

const nowhere = (claim: string, problem: string) =>
  only([NO_NODE], `cannot have the claim ${claim}, which ${problem}`);
const unknown = ({ unreadable }: Unreadable) => shorten(`volume zones (${unreadable})`);

const allOf = (...matchExpressions: Requirement[]): NodeTerm => ({ matchExpressions });
const isIn = (key: string, values: string[]): Requirement => ({ key, operator: 'In', values });
const lacks = (key: string): Requirement => ({ key, operator: 'DoesNotExist', values: [] });
const affinityOf = ({ spec }: VolumeObject) =>
  spec.nodeAffinity?.required?.nodeSelectorTerms.map(termOf) ?? [];

/** A volume's labels bind only the nodes that have some label of the kind. */
function reachOf(volume: VolumeObject): Verdict[] {
  const { name, labels = {} } = volume.metadata;
  const byLabels = [...TOPOLOGY_LABELS].flatMap(([key, newer]) => {
    const values = labels[key]?.split('__');
    if (!values?.every(Boolean)) return [];
    const terms = [
      allOf(...[...TOPOLOGY_LABELS.keys()].map(lacks)),
      allOf(isIn(key, values)),
      ...(newer ? [allOf(lacks(key), isIn(newer, values))] : []),
    ];
    return only(terms, `is not in ${values.join(' or ')}, where the volume ${name} is`);
  });
  const affinity = affinityOf(volume);
  return affinity.length === 0
    ? byLabels
    : [...byLabels, only(affinity, `is outside the node affinity of the volume ${name}`)];
}

const isBound = ({ metadata, spec, status }: ClaimObject) =>
  Boolean(spec?.volumeName) &&
  (metadata.annotations?.[BIND_COMPLETED] !== undefined || status?.phase === 'Bound');

/** A claim that waits for its pod gets one of the `available` volumes, or else a new one. */
function prospectsOf(
  claim: ClaimObject,
  { metadata, provisioner, allowedTopologies = [] }: StorageClassObject,
  available: readonly VolumeObject[],
): Verdict[] {
  const name = qualifiedName(claim.metadata);
  const selected = claim.metadata.annotations?.[SELECTED_NODE];
  if (selected) {
    const reason = `is not ${selected}, for which the claim ${name} is being provisioned`;
    return [only([allOf(isIn(NODE_NAME, [selected]))], reason)];
  }
  const choice = available.length > 0 ? ['the choice among available volumes'] : [];
  const provisions = Boolean(provisioner) && provisioner !== NO_PROVISIONER;
  const allowed = allowedTopologies.map(({ matchLabelExpressions = [] }) =>
    allOf(...matchLabelExpressions.map(({ key, values }) => isIn(shorten(key), values))),
  );
  const ways = [...(provisions ? [allowed] : []), ...available.map(affinityOf)];
  if (ways.length === 0)
    return [nowhere(name, 'has neither an available volume nor a provisioner')];
  if (ways.some((terms) => terms.length === 0)) return choice;
  const reason = `is outside the topologies in which the StorageClass ${metadata.name} has volumes`;
  return [...choice, only(ways.flat(), reason)];
}

function byName<Item>(list: readonly Item[] | Unreadable, nameOf: (item: Item) => string) {
  return 'unreadable' in list ? list : new Map(list.map((item) => [nameOf(item), item]));
}

export const listOf = <Item>(list: readonly Item[] | Unreadable = []) =>
  'unreadable' in list ? [] : list;

/** By `namespace/name`, the volume of each bound claim, as far as Berth has both. */
export function boundVolumes({ claims, volumes }: Storage): Map<string, VolumeObject> {
  const named = new Map(listOf(volumes).map((volume) => [volume.metadata.name, volume]));
  return new Map(
    listOf(claims).flatMap((claim) => {
      const volume = isBound(claim) && named.get(claim.spec!.volumeName!);
      return volume ? [[qualifiedName(claim.metadata), volume] as const] : [];
    }),
  );
}

/** The claims whose data outlasts both a pod and its node. One that is being deleted goes with its last pod. */
export function networkClaims(storage: Storage): Set<string> {
  const volumes = boundVolumes(storage);
  return new Set(
    listOf(storage.claims).flatMap(({ metadata }) => {
      const volume = volumes.get(qualifiedName(metadata));
      const lasts = volume && isNetworkStorage(volume) && !metadata.deletionTimestamp;
      return lasts ? qualifiedName(metadata) : [];
    }),
  );
}

/** `pods` are all that run or wait. */
export function claimReader(storage: Storage, pods: readonly PodObject[]) {
  const unread = (kinds: string) => ({ unreadable: `no ${kinds} were read` });
  const claims = byName(storage.claims ?? unread('PersistentVolumeClaims'), ({ metadata }) =>
    qualifiedName(metadata),
  );
  const classes = byName(
    storage.storageClasses ?? unread('StorageClasses'),
    (one) => one.metadata.name,
  );
  const volumes = byName(storage.volumes, ({ metadata }) => metadata.name);
  const available = groupBy(
    'unreadable' in volumes
      ? []
      : [...volumes.values()].filter((one) => one.status?.phase === 'Available'),
    ({ spec }) => spec.storageClassName,
  );
  const uses = pods.flatMap((pod) => (pod.spec.nodeName ? [...new Set(claimsOf(pod))] : []));
  const users = groupBy(uses, (name) => name);

  function judge(name: string, isPlaced: boolean): Verdict[] {
    if ('unreadable' in claims) return [unknown(claims)];
    const claim = claims.get(name);
    // If the scheduler has placed the pod, the claim is only missing from Berth's list.
    if (!claim && isPlaced) return [unknown({ unreadable: `the claim ${name} was not found` })];
    if (!claim) return [nowhere(name, 'does not exist')];
    if (claim.metadata.deletionTimestamp) return [nowhere(name, 'is being deleted')];
    if (claim.status?.phase === 'Lost') return [nowhere(name, 'has lost its volume')];
    const { volumeName, storageClassName, accessModes = [] } = claim.spec ?? {};
    const isShared = (users.get(name)?.length ?? 0) > Number(isPlaced);
    if (isShared && accessModes.includes('ReadWriteOncePod'))
      return [nowhere(name, 'another pod uses')];

    if ('unreadable' in volumes) return [unknown(volumes)];
    if (isBound(claim)) {
      const volume = volumes.get(volumeName!);
      if (!volume)
        return [unknown({ unreadable: `the PersistentVolume ${volumeName} was not found` })];
      // The scheduler would part them, and the volume can then be attached for only one.
      const tiesPods = isShared && accessModes.join() === 'ReadWriteOnce';
      return [...reachOf(volume), ...(tiesPods ? ['a ReadWriteOnce volume that pods share'] : [])];
    }
    const className = claim.metadata.annotations?.[OLD_CLASS] ?? storageClassName;
    if (volumeName || !className) return [nowhere(name, 'is not bound')];
    if ('unreadable' in classes) return [unknown(classes)];
    const storageClass = classes.get(className);
    if (storageClass?.volumeBindingMode !== 'WaitForFirstConsumer')
      return [nowhere(name, 'is not bound')];
    return prospectsOf(claim, storageClass, available.get(className) ?? []);
  }

  return (pod: PodObject) => {
    const verdicts = claimsOf(pod).flatMap((name) => judge(name, Boolean(pod.spec.nodeName)));
    const excluded = verdicts.filter((verdict) => typeof verdict !== 'string');
    const unchecked = verdicts.filter((verdict) => typeof verdict === 'string');
    if (excluded.splice(MAX_RULES).length > 0) unchecked.push(`volumes beyond ${MAX_RULES} rules`);
    return { excluded, unchecked };
  };
}
