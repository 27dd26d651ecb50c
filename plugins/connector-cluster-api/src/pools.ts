import { groupBy, hasStatus } from '@berth/connector-kit';
import type { FlavorLayout } from '@berth/kubernetes';
import { messageOf, type PoolInput } from '@berth/sdk';
import type { Management } from './management.js';
import type { NodeGroup } from './node-group.js';
import { replicasOf, type MachineTemplate } from './objects.js';
import type { Reserve } from './options.js';
import { CAPACITY, shapeOf, type Shape } from './shape.js';

interface TemplateLookup {
  readonly template?: MachineTemplate;
  readonly problem?: string;
}

/** Lists each kind of template once. Annotations can stand in for one that Berth may not read. */
function templateReader(management: Management) {
  const byKind = new Map<string, Promise<MachineTemplate[]>>();
  return async ({ deployment }: NodeGroup): Promise<TemplateLookup> => {
    const reference = deployment.spec?.template?.spec?.infrastructureRef;
    if (!reference?.kind) return {};
    const kind = `${reference.apiVersion ?? reference.apiGroup} ${reference.kind}`;
    if (!byKind.has(kind)) {
      byKind.set(kind, management.templates(reference, deployment.metadata.namespace));
    }
    try {
      const templates = await byKind.get(kind)!;
      return { template: templates.find(({ metadata }) => metadata.name === reference.name) };
    } catch (error) {
      if (hasStatus(error, 403, 404)) return { problem: error.problem };
      throw error;
    }
  };
}

function flavorOf(group: NodeGroup, lookup: TemplateLookup, reserve: Reserve, live: boolean) {
  let shape: Shape = { cpuCores: 0, memoryMiB: 0 };
  let { obstacle } = group;
  try {
    shape = shapeOf(group.deployment, lookup.template, reserve);
  } catch (error) {
    obstacle ??= messageOf(error);
  }
  if (!live && !(shape.cpuCores && shape.memoryMiB)) {
    const cause = lookup.problem ? ` (${lookup.problem})` : '';
    obstacle ??= `it has no node, and no known capacity above the reserve${cause}; annotate ${CAPACITY}cpu and ${CAPACITY}memory`;
  }
  return {
    ...shape,
    id: group.flavorId,
    zone: group.zone,
    priority: group.priority,
    maxNodes: group.maxNodes,
    targetNodes: replicasOf(group.deployment),
    unavailable: obstacle,
  } satisfies FlavorLayout;
}

/** A pool may lose its last node only if each of its deployments says so. */
function minimumOf(members: readonly NodeGroup[]): number | undefined {
  const total = members.reduce((sum, { minNodes = 0 }) => sum + minNodes, 0);
  return total > 0 || members.every(({ minNodes }) => minNodes === 0) ? total : undefined;
}

/** `withNodes` are the groups that have a node, which can show its size. */
export async function poolsOf(
  management: Management,
  groups: readonly NodeGroup[],
  withNodes: ReadonlySet<NodeGroup | undefined>,
  reserve: Reserve,
) {
  const templateOf = templateReader(management);
  const warnings: string[] = [];
  const pools: PoolInput[] = [];
  for (const [id, members] of groupBy(groups, ({ poolId }) => poolId)) {
    const flavors: FlavorLayout[] = [];
    for (const group of members) {
      const flavor = flavorOf(group, await templateOf(group), reserve, withNodes.has(group));
      if (flavor.unavailable) {
        warnings.push(`The MachineDeployment ${group.name} cannot grow: ${flavor.unavailable}`);
      }
      flavors.push(flavor);
    }
    const priorities = [...new Set(members.flatMap(({ poolPriority }) => poolPriority ?? []))];
    const priority = priorities.length > 0 ? Math.max(...priorities) : 0;
    if (priorities.length > 1) {
      warnings.push(
        `The pool ${id} has several values of berth/pool-priority; ${priority} applies`,
      );
    }
    pools.push({ id, priority, minNodes: minimumOf(members), flavors });
  }
  return { pools, warnings };
}
