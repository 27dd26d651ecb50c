import { connectKubernetes, kubernetesOptions } from '@berth/kubernetes';
import { priorityFlavorPool } from '@berth/strategy-priority-flavor-pool';
import { scaleOutWith } from '@berth/testkit';
import { expect } from 'vitest';
import { inBatches } from './support/cluster.js';
import { OTHER_NAMESPACE, seededClusters, STORAGE_CLASSES } from './support/constraint-pairs.js';
import { until } from './support/control-plane.js';

const CLAIMS = '/api/v1/namespaces/default/persistentvolumeclaims';
const SEED = Number(process.env.BERTH_AGREEMENT_SEED ?? 1);

/** What the scheduler says of each way in which a pod is refused. */
const CAUSES = [
  "didn't match pod topology spread constraints",
  'missing required label',
  "didn't have free ports",
  "PersistentVolume's node affinity",
  'no available volume zone',
  "didn't find available persistent volumes",
  'unbound immediate',
  'not found',
  'ReadWriteOncePod',
];

/** No controller takes the finalizers off the claims and volumes that it leaves, so it has to run last. */
export async function agreeOnConstraints(plane, cluster, count) {
  const { call } = plane;
  const { nodes, pairs } = seededClusters(SEED, count);
  const all = (field) => pairs.flatMap((pair) => pair[field]);
  await cluster.addNamespace(OTHER_NAMESPACE);
  // With no node yet, the scheduler itself marks every pod unschedulable.
  await inBatches(all('pod'), cluster.addPod);
  await cluster.verdicts();

  const { inventory, warnings } = await plane.withoutScheduler(async () => {
    await inBatches(nodes, cluster.addNode);
    await inBatches(STORAGE_CLASSES, (one) =>
      call('POST', '/apis/storage.k8s.io/v1/storageclasses', one),
    );
    await inBatches(all('volumes'), (one) => call('POST', '/api/v1/persistentvolumes', one));
    await inBatches(all('claims'), (one) => call('POST', CLAIMS, one));
    await inBatches(all('neighbours'), async ({ isLeaving, ...pod }) => {
      const { namespace, name } = (await cluster.addPod(pod)).metadata;
      // With no kubelet, it stays terminating.
      if (isLeaving) await call('DELETE', `/api/v1/namespaces/${namespace}/pods/${name}`);
    });
    const access = { server: plane.server, token: plane.tokens.berth, caFile: plane.caFile };
    const kubernetes = connectKubernetes(kubernetesOptions.parse(access), {
      resolvePath: (path) => path,
    });
    const state = await kubernetes.read(new AbortController().signal);
    await kubernetes.close();
    return state.inventory({ pools: [], memberOf: () => undefined });
  });
  expect([inventory.pending.length, warnings]).toEqual([count, []]);
  const { setAside, unchecked } = await scaleOutWith(priorityFlavorPool, { inventory });
  expect(unchecked).toEqual([]);
  const berth = new Map(setAside.map(({ workload, nodeId }) => [workload, nodeId]));

  const verdicts = await until(async () => {
    const { items } = await call('GET', '/api/v1/pods?labelSelector=judged');
    const pods = new Map(items.map((pod) => [pod.metadata.name, pod]));
    const claims = new Map(
      (await call('GET', CLAIMS)).items.map(({ metadata }) => [metadata.name, metadata]),
    );
    return pairs.map((pair) => {
      const { spec, status } = pods.get(pair.pod.metadata.name);
      // The scheduler names its node on a claim that waits, and binds the pod only once that has a volume.
      const selected = pair.claims.map(
        ({ metadata }) =>
          claims.get(metadata.name).annotations?.['volume.kubernetes.io/selected-node'],
      );
      const node = spec.nodeName ?? selected.find(Boolean);
      const refusal = node ? '' : status.conditions[0].message;
      if (!node) expect(refusal).toMatch(/^0\/\d+ nodes/);
      return { ...pair, node, refusal };
    });
  });
  const disagreements = verdicts.filter(
    ({ pod, node }) => berth.get(`default/${pod.metadata.name}`) !== node,
  );
  expect(disagreements.map((one) => JSON.stringify(one))).toEqual([]);

  const mix = ['spread', 'ports', 'volumes', 'both'].map((subject) => {
    const own = verdicts.filter((one) => one.subject === subject);
    return { subject, pairs: own.length, fits: own.filter(({ node }) => node).length };
  });
  console.info(`kube-scheduler agrees on ${count} pairs:`, JSON.stringify(mix));
  expect(mix.filter((one) => one.fits < 0.15 * one.pairs || one.fits > 0.75 * one.pairs)).toEqual(
    [],
  );
  expect(
    CAUSES.filter((cause) => !verdicts.some(({ refusal }) => refusal.includes(cause))),
  ).toEqual([]);
  return verdicts;
}
