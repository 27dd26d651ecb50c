// What a deployment says about the nodes that it makes.
import { parseQuantity, type FlavorLayout } from '@berth/kubernetes';
import { messageOf, parseInventory, type Labels, type Taint } from '@berth/sdk';
import type { MachineDeployment, MachineTemplate } from './objects.js';
import type { Reserve } from './options.js';

export const CAPACITY = 'capacity.cluster-autoscaler.kubernetes.io/';
const MIB = 2 ** 20;
/** By default the kubelet keeps a tenth of the disk free. */
const USABLE_DISK = 0.9;
/** Cluster API copies only these from a Machine to its node. */
const NODE_LABEL =
  /^(node-role\.kubernetes\.io|([\w.-]+\.)?(node-restriction\.kubernetes|node\.cluster\.x-k8s)\.io)\//;
const EFFECTS = new Set(['NoSchedule', 'PreferNoSchedule', 'NoExecute']);

export type Shape = Omit<FlavorLayout, 'id'>;

/** Undefined when the annotation is not set. */
function annotated<Value>(
  { metadata }: MachineDeployment,
  name: string,
  parse: (text: string) => Value,
): Value | undefined {
  const text = metadata.annotations?.[CAPACITY + name];
  try {
    return text === undefined ? undefined : parse(text.trim());
  } catch (error) {
    const problem = `its annotation ${CAPACITY}${name} is wrong: ${messageOf(error).slice(0, 200)}`;
    throw new Error(problem, { cause: error });
  }
}

function amount(text: string): number {
  const value = parseQuantity(text);
  if (value < 0) throw new Error('it must not be negative');
  return value;
}

const entries = (text: string) => text.split(',').flatMap((entry) => entry.trim() || []);

function parseLabels(text: string): Labels {
  const pairs = entries(text).map((entry) => {
    const [, key, value] = /^([^=\s]+)=(\S*)$/.exec(entry) ?? [];
    if (!key) throw new Error(`"${entry}" must have the form KEY=VALUE`);
    return [key, value!] as const;
  });
  return Object.fromEntries(pairs);
}

function parseTaints(text: string): Taint[] {
  return entries(text).map((entry) => {
    const [, key, value = '', effect = ''] = /^([^=:\s]+)(?:=([^:\s]*))?:(\w+)$/.exec(entry) ?? [];
    if (key && EFFECTS.has(effect)) return { key, value, effect: effect as Taint['effect'] };
    throw new Error(`"${entry}" must have the form KEY=VALUE:EFFECT, such as gpu=true:NoSchedule`);
  });
}

function capacityOf(deployment: MachineDeployment, template?: MachineTemplate) {
  const stated = Object.entries(template?.status?.capacity ?? {});
  const overrides = Object.entries({
    cpu: 'cpu',
    memory: 'memory',
    pods: 'maxPods',
    'ephemeral-storage': 'ephemeral-disk',
    [annotated(deployment, 'gpu-type', String) || 'nvidia.com/gpu']: 'gpu-count',
  }).flatMap(([resource, name]) => {
    const value = annotated(deployment, name, amount);
    return value === undefined ? [] : [[resource, value] as const];
  });
  return Object.fromEntries([
    ...stated.map(([resource, text]) => [resource, amount(String(text))] as const),
    ...overrides,
  ]);
}

function labelsOf(deployment: MachineDeployment, template?: MachineTemplate): Labels {
  const { architecture, operatingSystem } = template?.status?.nodeInfo ?? {};
  const { instanceType, vmSize } = template?.spec?.template?.spec ?? {};
  const type = instanceType ?? vmSize;
  const machineLabels = Object.entries(deployment.spec?.template?.metadata?.labels ?? {});
  return {
    ...(architecture && { 'kubernetes.io/arch': architecture }),
    ...(operatingSystem && { 'kubernetes.io/os': operatingSystem }),
    ...(typeof type === 'string' && { 'node.kubernetes.io/instance-type': type }),
    ...Object.fromEntries(machineLabels.filter(([key]) => NODE_LABEL.test(key))),
    ...annotated(deployment, 'labels', parseLabels),
  };
}

/** An estimate of a new node's allocatable, with 0 for an unknown size. Throws on a bad annotation. */
export function shapeOf(
  deployment: MachineDeployment,
  template: MachineTemplate | undefined,
  reserve: Reserve,
): Shape {
  const { cpu = 0, memory = 0, pods, ...extra } = capacityOf(deployment, template);
  if (extra['ephemeral-storage']) extra['ephemeral-storage'] *= USABLE_DISK;
  const shape = {
    cpuCores: Math.max(0, cpu - reserve.cpuCores),
    memoryMiB: Math.max(0, (memory / MIB) * (1 - reserve.memoryPercent / 100) - reserve.memoryMiB),
    ...(cpu > 0 && memory > 0 && { machine: { cpuCores: cpu, memoryMiB: memory / MIB } }),
    maxWorkloads: pods,
    extra,
    labels: labelsOf(deployment, template),
    taints: annotated(deployment, 'taints', parseTaints),
  };
  // Checked alone, so that what the model refuses costs one flavor and not the whole read.
  const sizes = { cpuCores: shape.cpuCores || 1, memoryMiB: shape.memoryMiB || 1 };
  const presumedTaints = (deployment.spec?.template?.spec?.taints ?? []).map(
    ({ key, value = '', effect }) => ({ key, value, effect }),
  );
  const taints = [...(shape.taints ?? []), ...presumedTaints];
  parseInventory({
    pools: [{ id: 'pool', flavors: [{ id: 'flavor', ...shape, ...sizes, taints }] }],
  });
  return { ...shape, presumedTaints };
}
