// A flavor as the node that Nomad would show, so that jobs are judged on it as on any other.
import type { Labels } from '@berth/sdk';
import type { KnownNode } from '../api/nodes.js';
import { NO_CLASS, type NodeFlavor } from '../api/pool-options.js';

/** It is assumed until the configuration or a node of the flavor says more. */
const USUAL_DISK_MIB = 10_240;

/** Nomad adds constraints on these by itself. They follow from a node's image, and not from its machine. */
const OF_THE_SOFTWARE =
  /^(kernel\.name|os\.signals|nomad\.(version|service_discovery)|(consul|vault)\.(.+\.)?version|plugins\..+)$/;

const softwareOf = (model: KnownNode | undefined): Labels =>
  Object.fromEntries(
    Object.entries(model?.detail?.Attributes ?? {}).filter(([key]) => OF_THE_SOFTWARE.test(key)),
  );

const byName = <Value>(names: readonly string[], value: Value) =>
  Object.fromEntries(names.map((name) => [name, value]));

/** `placeholder` stands for its id and its name. It is taken to have the software of `model`. */
export function newNodeOf(
  flavor: NodeFlavor,
  placeholder: string,
  model: KnownNode | undefined,
): KnownNode {
  const { keys, reserved, drivers } = flavor;
  const sized = (CpuShares: number, MemoryMB: number, DiskMB: number) => ({
    Cpu: { CpuShares },
    Memory: { MemoryMB },
    Disk: { DiskMB },
  });
  const state = {
    ID: placeholder,
    Status: 'ready',
    Drain: false,
    SchedulingEligibility: 'eligible',
    HostVolumes: Object.fromEntries(
      flavor.hostVolumes.map(({ name, readOnly }) => [name, { ReadOnly: readOnly }]),
    ),
  };
  const diskMiB = flavor.diskMiB ?? reserved.diskMiB + USUAL_DISK_MIB;
  return {
    ...state,
    Name: placeholder,
    Datacenter: flavor.zone,
    NodeClass: keys.node_class === NO_CLASS ? '' : keys.node_class,
    NodePool: keys.node_pool,
    CreateIndex: 0,
    ModifyIndex: 0,
    Drivers: byName(drivers, { Detected: true, Healthy: true }),
    NodeResources: {
      ...sized(flavor.cpuMhz, flavor.memoryMiB, diskMiB),
      Networks: flavor.networkModes.map((Mode) => ({ Mode })),
      NodeNetworks: [{ Addresses: flavor.hostNetworks.map((Alias) => ({ Alias })) }],
    },
    ReservedResources: {
      ...sized(reserved.cpuMhz, reserved.memoryMiB, reserved.diskMiB),
      Networks: { ReservedHostPorts: reserved.ports },
    },
    detail: {
      ...state,
      Attributes: {
        ...softwareOf(model),
        'unique.hostname': placeholder,
        ...byName(
          drivers.map((name) => `driver.${name}`),
          '1',
        ),
        ...flavor.attributes,
      },
      Meta: flavor.meta,
      NodeMaxAllocs: flavor.maxAllocs,
    },
  };
}
