import type { V1Container } from '@kubernetes/client-node';
import { conditionOf, type PodObject } from '../api/objects.js';
import { largest, resourcesOf, rounded, sum, type Resources } from './resources.js';

type Pod = Pick<PodObject, 'spec' | 'status'>;

const isPodLevel = (name: string) =>
  name === 'cpu' || name === 'memory' || name.startsWith('hugepages-');

function containerRequests({ name, resources }: V1Container, pod: Pod): Resources {
  // The server fills in requests from limits on pods, but not in a DaemonSet's template.
  const asked = resourcesOf({ ...resources?.limits, ...resources?.requests });
  const { containerStatuses = [], initContainerStatuses = [] } = pod.status ?? {};
  const status = [...containerStatuses, ...initContainerStatuses].find((one) => one.name === name);
  if (!status?.resources) return asked;
  // While it is being resized in place, a container holds the larger of its old and new sizes.
  const held = [resourcesOf(status.resources.requests), resourcesOf(status.allocatedResources)];
  const refused = conditionOf(pod, 'PodResizePending')?.reason === 'Infeasible';
  return largest(refused ? held : [asked, ...held]);
}

/** What the scheduler sets aside for a pod: its peak, whether starting or running, and overhead. */
export function effectiveRequests(pod: Pod): Resources {
  const { containers, initContainers = [], resources, overhead } = pod.spec;
  let sidecars: Resources = new Map();
  const whileStarting: Resources[] = [];
  for (const container of initContainers) {
    const withSidecars = sum([sidecars, containerRequests(container, pod)]);
    if (container.restartPolicy === 'Always') sidecars = withSidecars;
    else whileStarting.push(withSidecars);
  }
  const running = sum([sidecars, ...containers.map((one) => containerRequests(one, pod))]);
  const peak = largest([running, ...whileStarting]);

  for (const [name, limit] of resourcesOf(resources?.limits)) {
    if (isPodLevel(name) && !peak.has(name)) peak.set(name, limit);
  }
  for (const [name, request] of resourcesOf(resources?.requests)) {
    if (isPodLevel(name)) peak.set(name, request);
  }
  return rounded(sum([peak, resourcesOf(overhead)]));
}
