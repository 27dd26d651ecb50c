// Stands in for the kubelets, and for Cluster API's controllers as its source has them.
import { setTimeout as sleep } from 'node:timers/promises';
import { kubeNode } from '@berth/kubernetes/test-server';
import { GROUP, ROOT } from './cluster-api.js';

const PAUSE_MS = 200;
const apiVersion = `${GROUP}/v1beta2`;

/** Deleting Machines go first, then annotated ones, and equals by their names. */
function inDeletionOrder(machines) {
  const rank = ({ metadata }) =>
    metadata.deletionTimestamp
      ? 2
      : Number(`${GROUP}/delete-machine` in (metadata.annotations ?? {}));
  return machines.toSorted(
    (a, b) => rank(b) - rank(a) || a.metadata.name.localeCompare(b.metadata.name),
  );
}

export const isReady = ({ metadata, status }) =>
  !metadata.deletionTimestamp &&
  status.conditions?.some((one) => one.type === 'Ready' && one.status === 'True') === true;

/** `capacities` has each deployment's size of node. */
export function runStandIns(call, cluster, capacities) {
  const list = async (plural) => (await call('GET', `${ROOT}/${plural}`)).items;
  const state = {
    /** While it is set, new pods run but do not become ready. */
    holdsReadiness: false,
    /** Each node whose machine was deleted, with the pods that it still had. */
    deleted: [],
  };
  let made = 0;

  async function addMachine(deployment, labels, set) {
    const name = `${deployment}-${++made}`;
    const providerID = `test://${name}`;
    const ownerReferences = [
      {
        apiVersion,
        kind: 'MachineSet',
        name: set.metadata.name,
        uid: set.metadata.uid,
        controller: true,
      },
    ];
    await call('POST', `${ROOT}/machines`, {
      apiVersion,
      kind: 'Machine',
      metadata: { name, labels, ownerReferences, finalizers: [`machine.${GROUP}/finalizer`] },
      spec: { providerID },
      status: { phase: 'Running', nodeRef: { name } },
    });
    await cluster.addNode(kubeNode(name, { ...capacities[deployment], providerID }));
  }

  const podPath = ({ metadata }) =>
    `/api/v1/namespaces/${metadata.namespace}/pods/${metadata.name}`;
  const removePod = (pod) => call('DELETE', podPath(pod), { gracePeriodSeconds: 0 });
  const release = (name) =>
    call('PATCH', `${ROOT}/machines/${name}`, { metadata: { finalizers: null } });

  /** It does not drain, so that a test sees any work that Berth has left on the node. */
  async function finishDeleting({ metadata: { name } }, pods) {
    const left = pods.filter(({ spec }) => spec.nodeName === name);
    await call('DELETE', `/api/v1/nodes/${name}`);
    state.deleted.push({ name, pods: left.map(({ metadata }) => metadata.labels) });
    await Promise.allSettled(left.map(removePod));
    await release(name);
  }

  async function reconcile(
    { metadata: { name, generation }, spec: { replicas }, status },
    sets,
    all,
  ) {
    const labels = { [`${GROUP}/deployment-name`]: name };
    const isOwn = ({ metadata }) => metadata.labels[`${GROUP}/deployment-name`] === name;
    const set =
      sets.find(isOwn) ??
      (await call('POST', `${ROOT}/machinesets`, {
        apiVersion,
        kind: 'MachineSet',
        metadata: { name, labels },
      }));
    if (status?.observedGeneration !== generation) {
      await call('PATCH', `${ROOT}/machinesets/${name}`, { spec: { replicas } });
      await call('PATCH', `${ROOT}/machinedeployments/${name}/status`, {
        status: { observedGeneration: generation },
      });
    }
    // Machines that are being deleted still count.
    const machines = all.filter(isOwn);
    for (let count = machines.length; count < replicas; count++)
      await addMachine(name, labels, set);
    for (const { metadata } of inDeletionOrder(machines).slice(
      0,
      Math.max(0, machines.length - replicas),
    ))
      if (!metadata.deletionTimestamp) await call('DELETE', `${ROOT}/machines/${metadata.name}`);
  }

  function runPod(pod) {
    if (pod.metadata.deletionTimestamp) return removePod(pod);
    if (isReady(pod) || (state.holdsReadiness && pod.status.phase === 'Running')) return undefined;
    const conditions = [{ type: 'Ready', status: state.holdsReadiness ? 'False' : 'True' }];
    return call('PATCH', `${podPath(pod)}/status`, { status: { phase: 'Running', conditions } });
  }

  let stopped = false;
  async function run() {
    while (!stopped) {
      const deployments = await list('machinedeployments');
      const [sets, machines, pods] = await Promise.all([
        list('machinesets'),
        list('machines'),
        cluster.pods(),
      ]);
      for (const deployment of deployments) await reconcile(deployment, sets, machines);
      for (const machine of machines)
        if (machine.metadata.deletionTimestamp) await finishDeleting(machine, pods);
      // A pod may be gone by now.
      await Promise.allSettled(pods.filter(({ spec }) => spec.nodeName).map(runPod));
      await sleep(PAUSE_MS);
    }
    for (const { metadata } of await list('machines')) await release(metadata.name);
  }
  const running = run();
  return Object.assign(state, { stop: () => ((stopped = true), running) });
}
