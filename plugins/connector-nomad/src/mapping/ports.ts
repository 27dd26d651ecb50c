// Static ports as host ports. Nomad gives a port to one allocation on each address, whatever the protocol.
import { groupBy } from '@berth/connector-kit';
import type { AllocationRow } from '../api/allocations.js';
import type { TaskGroup } from '../api/jobs.js';
import { hostNetworksOf, type NodeRow } from '../api/nodes.js';

/** The model takes so many for a workload. */
export const MAX_PORTS = 64;
const PLAIN_NAME = /^[\w.-]{1,200}$/;

type Network = TaskGroup['Networks'][number];
type Port = Network['ReservedPorts'][number];

const staticIn = (networks: readonly Network[]) =>
  networks.flatMap(({ ReservedPorts }) => ReservedPorts.filter((port) => !port.IgnoreCollision));

export const staticPortsOf = ({ Networks, Tasks }: TaskGroup) =>
  staticIn([...Networks, ...Tasks.flatMap((task) => task.Resources?.Networks ?? [])]);

const networksOf = ({ AllocatedResources: allocated }: AllocationRow) => [
  ...(allocated?.Shared?.Networks ?? []),
  ...Object.values(allocated?.Tasks ?? {}).flatMap((task) => task.Networks),
];

/** By host network, the first of those that share an address with it on some node. */
function addressNames(nodes: readonly NodeRow[]): Map<string, string> {
  const names = new Map<string, string>();
  for (const node of nodes) {
    for (const sharing of groupBy(hostNetworksOf(node), ({ Address }) => Address).values()) {
      const aliases = sharing.map(({ Alias }) => Alias || 'default');
      const merged = aliases.map((alias) => names.get(alias) ?? alias).sort();
      for (const [alias, name] of names) if (merged.includes(name)) names.set(alias, merged[0]!);
      for (const alias of aliases) names.set(alias, merged[0]!);
    }
  }
  return new Set(names.values()).size > 1 ? names : new Map();
}

/** A client writes the ports that it keeps from Nomad as in "22,8000-8010". */
const rangesIn = (list: string | null | undefined) =>
  (list ? list.split(',') : []).map((one) => one.split('-').map(Number));

export class HostPorts {
  readonly #addresses: ReadonlyMap<string, string>;
  /** The ports that some work asks for by number. Only these can be in its way. */
  readonly #wanted: ReadonlySet<number>;

  /** `waiting` are the task groups that have allocations still to place. */
  constructor(
    nodes: readonly NodeRow[],
    allocations: readonly AllocationRow[],
    waiting: readonly TaskGroup[] = [],
  ) {
    this.#addresses = addressNames(nodes);
    const ports = [...staticIn(allocations.flatMap(networksOf)), ...waiting.flatMap(staticPortsOf)];
    this.#wanted = new Set(ports.flatMap(({ Value }) => Value || []));
  }

  ofGroup(group: TaskGroup): string[] | undefined {
    return this.#entries(staticPortsOf(group))?.slice(0, MAX_PORTS);
  }

  /** A dynamic port can be one that other work asks for by number. */
  ofAllocation(row: AllocationRow): string[] | undefined {
    const networks = networksOf(row);
    const named = networks.flatMap((one) => [...one.ReservedPorts, ...one.DynamicPorts]);
    const others = (row.AllocatedResources?.Shared?.Ports ?? []).filter(
      ({ Value }) => !named.some((port) => port.Value === Value),
    );
    const held = [...named, ...others].filter(({ Value }) => this.#wanted.has(Value ?? 0));
    return this.#entries(held, others)?.slice(0, MAX_PORTS);
  }

  reservedOn(node: NodeRow): string[] | undefined {
    const within = (list: string | null | undefined, HostNetwork?: string | null): Port[] =>
      rangesIn(list).flatMap(([first, last = first]) =>
        [...this.#wanted]
          .filter((port) => first! <= port && port <= last!)
          .map((Value) => ({ Value, HostNetwork })),
      );
    const everywhere = within(node.ReservedResources?.Networks?.ReservedHostPorts);
    const onOne = hostNetworksOf(node).flatMap((one) => within(one.ReservedPorts, one.Alias));
    return this.#entries([...everywhere, ...onOne], everywhere);
  }

  /** Those that are `everywhere` take the port on every address, as does one whose host network is not known. */
  #entries(ports: readonly Port[], everywhere: readonly Port[] = []): string[] | undefined {
    const entries = ports.flatMap((port) => {
      if (!port.Value) return [];
      const address = this.#addresses.get(port.HostNetwork || 'default') ?? '';
      const isOnOne = PLAIN_NAME.test(address) && !everywhere.includes(port);
      return isOnOne ? `tcp/${port.Value}@${address}` : `tcp/${port.Value}`;
    });
    return entries.length > 0 ? [...new Set(entries)] : undefined;
  }
}
