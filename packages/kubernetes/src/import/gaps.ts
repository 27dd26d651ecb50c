// What a saved file lacks. kubectl does not record what it was asked for, so this goes by evidence.
import { groupBy, someOf } from '@berth/connector-kit';
import {
  namespaceOf,
  qualifiedName,
  type DaemonSetObject,
  type PodObject,
} from '../api/objects.js';
import { coverageOf } from '../mapping/budgets.js';
import { claimsOf } from '../mapping/claims.js';
import { isFinished } from '../mapping/pods.js';
import { partial, SAVE_COMMAND, type SavedObjects } from './objects.js';

/** The namespace and name of the pod's DaemonSet, if it has one. */
function daemonSetOf({ metadata }: PodObject): string | undefined {
  const owner = metadata.ownerReferences?.find(({ kind }) => kind === 'DaemonSet');
  return owner && qualifiedName({ namespace: metadata.namespace, name: owner.name });
}

/** Throws if nodes would look emptier than they are. */
export function requireAllPods({ nodes, pods, daemonSets, budgets, namespaces }: SavedObjects) {
  if (nodes.length === 0) throw partial('has no nodes');
  if (pods.length === 0) throw partial('has no pods, so every node would look empty');
  if (namespaces.size <= 1) {
    throw partial(
      `has only the namespace ${namespaceOf(pods[0]!)}, as when kubectl is run without -A, so the nodes would look emptier than they are. If no other namespace has pods, add serviceaccounts to the kinds, which shows that`,
    );
  }
  const byOwner = groupBy(pods, daemonSetOf);
  // A count lags behind while nodes come and go, so only a wide gap tells of pods that were left out.
  const daemonSet = daemonSets.find(
    ({ metadata, status }) =>
      (byOwner.get(qualifiedName(metadata))?.length ?? 0) <
      (status?.currentNumberScheduled ?? 0) / 2,
  );
  const covering = new Set([...coverageOf(budgets, pods).values()].flat());
  const budget = budgets.find((one) => one.status?.currentHealthy && !covering.has(one));
  const witness = daemonSet ?? budget;
  if (!witness) return;
  const name = `${daemonSet ? 'DaemonSet' : 'PodDisruptionBudget'} ${qualifiedName(witness.metadata)}`;
  throw partial(`has only some of the pods: the ${name} counts pods that are not in the file`);
}

/** The controller ties each pod to its node by an affinity, which takes the place of the template's. */
function rebuiltFrom(name: string, { metadata, spec }: PodObject): DaemonSetObject {
  const { nodeName: _nodeName, affinity: _affinity, ...untied } = spec;
  return {
    metadata: { namespace: metadata.namespace, name: name.slice(name.indexOf('/') + 1) },
    spec: { template: { spec: untied } },
  };
}

/** The DaemonSets that the file has only pods of. */
export function missingDaemonSets({ pods, daemonSets }: SavedObjects): DaemonSetObject[] {
  const saved = new Set(daemonSets.map(({ metadata }) => qualifiedName(metadata)));
  return [...groupBy(pods, daemonSetOf)].flatMap(([name, [pod]]) =>
    name === undefined || saved.has(name) ? [] : rebuiltFrom(name, pod!),
  );
}

/** The names of the nodes that pods run on, and that the file does not have. */
export function missingNodes({ nodes, pods }: SavedObjects): string[] {
  const saved = new Set(nodes.map(({ metadata }) => metadata.name));
  const used = pods.flatMap((pod) => (isFinished(pod) ? [] : (pod.spec.nodeName ?? [])));
  return [...new Set(used)].filter((name) => name !== '' && !saved.has(name));
}

/** Where such a pod may go depends on pods and zones that a file with nodes missing does not show. */
export const dependsOnOtherNodes = ({ spec }: PodObject) =>
  spec.topologySpreadConstraints?.some((one) => one.whenUnsatisfiable === 'DoNotSchedule') ||
  spec.affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution?.length;

export const caveatOf = ({ budgets }: SavedObjects) =>
  budgets.length === 0
    ? 'The saving may be too high, since the file has no PodDisruptionBudgets. If the cluster has any, save it again with pdb.'
    : undefined;

export function warningsAbout(
  { pods, daemonSets, budgets, volumes, claims }: SavedObjects,
  rebuilt: readonly DaemonSetObject[],
  absentNodes: readonly string[],
): string[] {
  const claiming = pods.filter((pod) => !isFinished(pod) && claimsOf(pod).length > 0);
  const names = (objects: readonly Pick<PodObject, 'metadata'>[]) =>
    someOf(objects.map(({ metadata }) => qualifiedName(metadata)));
  const gaps = [
    absentNodes.length > 0 &&
      `Some pods run on nodes that the file does not have: ${someOf(absentNodes)}. They are left out, and no pod with anti-affinity or a topology spread is moved.`,
    rebuilt.length > 0 &&
      `The file lacks the DaemonSets ${names(rebuilt)}. What they take of a new node is worked out from their pods.`,
    rebuilt.length + daemonSets.length === 0 &&
      'The file has no DaemonSets and no pods of any, so nothing is taken off a new node for them.',
    budgets.length === 0 &&
      'The file has no PodDisruptionBudgets. That is right if the cluster has none. If it was saved without pdb, a budget may keep a node that could otherwise go.',
    claiming.length > 0 &&
      (volumes.length === 0 || 'unreadable' in claims) &&
      `The file lacks the PersistentVolumes or their claims, so the pods that use one keep their nodes: ${names(claiming)}.`,
  ].filter((gap) => gap !== false);
  return gaps.length > 0 ? [`${gaps.join('\n  ')}\n  To save everything: ${SAVE_COMMAND}`] : [];
}
