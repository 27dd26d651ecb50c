// When an update leaves `replicas` out, Cluster API's webhook keeps the old number only if both of
// Cluster Autoscaler's size annotations are set, and then only within them. Otherwise it writes 1.
import type { Finding } from '@berth/sdk';
import { AUTOSCALER_SIZE, hasAutoscalerSizes, type NodeGroup } from './node-group.js';
import { replicasOf } from './objects.js';

/** Labels and annotations of the tools that write a deployment again and again. */
const MANAGERS = Object.entries({
  'a ClusterClass': /^topology\.cluster\.x-k8s\.io\/owned$/,
  'Argo CD': /^argocd\.argoproj\.io\//,
  Flux: /\.toolkit\.fluxcd\.io\//,
  Helm: /^meta\.helm\.sh\//,
});

/** An error where a tool is seen to write the deployment, and a warning where one only might. */
export function resetRiskOf(group: NodeGroup): Required<Finding> | undefined {
  const { deployment, minNodes = 1, maxNodes = 1 } = group;
  const { name, namespace = 'default', labels, annotations } = deployment.metadata;
  const replicas = replicasOf(deployment);
  const isKept = hasAutoscalerSizes(deployment);
  const ceiling = isKept ? Number(annotations?.[AUTOSCALER_SIZE.max]) : 1;
  if (isKept && !(replicas > ceiling)) return undefined;

  const keys = Object.keys({ ...labels, ...annotations });
  const [manager] = MANAGERS.find(([, mark]) => keys.some((key) => mark.test(key))) ?? [];
  const fate =
    replicas > ceiling
      ? `go from ${replicas} replicas to ${ceiling}`
      : 'be set to 1 replica, whatever it has grown to,';
  const cause = isKept
    ? 'it is above its max-size annotation'
    : "it lacks Cluster Autoscaler's size annotations";
  const sizes = `${AUTOSCALER_SIZE.min}=${minNodes} ${AUTOSCALER_SIZE.max}=${Math.max(minNodes, maxNodes, replicas)}`;
  return {
    level: manager ? 'error' : 'warning',
    message: `The MachineDeployment ${group.name} would ${fate} if ${manager ?? 'a tool'} wrote it without replicas, because ${cause}`,
    fix: `keep Cluster Autoscaler off it, if that runs, and set these in its manifest or topology too: kubectl -n ${namespace} annotate --overwrite machinedeployment ${name} ${sizes}`,
  };
}
