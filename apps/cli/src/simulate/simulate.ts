import { plural, usualKindFor, type Policy } from '@berth/engine';
import type { Registry } from '@berth/host';
import { messageOf, type Snapshot } from '@berth/sdk';
import { loadOfflineSetup, readCluster } from '../decide/on-file.js';
import { EXIT_ERROR } from '../exit-codes.js';
import type { ConfigFlags, JsonFlags } from '../flags/shared.js';
import { print, printJson, printNote } from '../output.js';
import { registryWith, type PluginFlags } from '../plugin/added.js';
import type { Contender } from './flags.js';
import { generateCluster, generateStream, type Demand, type Size } from './generate.js';
import { formatSimulation, type Simulation } from './report.js';
import { runStream } from './run.js';
import { readStreamFile } from './stream-file.js';
import { withRebalances, type Arrival } from './stream.js';

export interface SimulateFlags extends ConfigFlags, JsonFlags, PluginFlags {
  readonly strategy?: readonly Contender[];
  readonly rebalanceEvery?: number;
  readonly placeWith?: Contender;
  readonly inventory?: string;
  readonly nodes?: number;
  readonly nodeSize?: Size;
  readonly stream?: string;
  readonly seed?: number;
  readonly arrivals?: number;
  readonly rate?: number;
  readonly lifetime?: number;
  readonly size?: Demand['mix'];
}

const GIB = 1024;

function demandOf(flags: SimulateFlags): Demand {
  return {
    seed: flags.seed ?? 1,
    arrivals: flags.arrivals ?? 1000,
    perHour: flags.rate ?? 60,
    lifetimeSeconds: flags.lifetime ?? 3 * 3600,
    mix: flags.size ?? [
      { cpuCores: 1, memoryMiB: 2 * GIB, weight: 4 },
      { cpuCores: 4, memoryMiB: 8 * GIB, weight: 3 },
      { cpuCores: 8, memoryMiB: 16 * GIB, weight: 2 },
      { cpuCores: 16, memoryMiB: 64 * GIB, weight: 1 },
    ],
  };
}

async function clusterOf(flags: SimulateFlags, registry: Registry, policy: Policy) {
  const { inventory, nodes = 20, nodeSize = { cpuCores: 64, memoryMiB: 128 * GIB } } = flags;
  return inventory === undefined
    ? { snapshot: generateCluster(nodes, nodeSize), policy }
    : readCluster(inventory, registry, policy);
}

function everyStrategy({ strategies }: Registry, method: 'place' | 'migrate'): Contender[] {
  return [...strategies.byName.values()]
    .filter((strategy) => strategy[method] !== undefined)
    .map(({ name }) => ({ name, label: name }));
}

/** Rebalancing is compared when a flag asks for it, or when the strategies in question could do nothing else. */
function isAboutMoves(
  flags: SimulateFlags,
  configured: Registry,
  { strategies }: Registry,
): boolean {
  if (flags.rebalanceEvery !== undefined || flags.placeWith) return true;
  const onlyMoves = ({ name }: { name: string }) =>
    usualKindFor(strategies.byName.get(name)) === 'REBALANCE';
  if (flags.strategy) return flags.strategy.some(onlyMoves);
  const added = [...strategies.byName.values()].filter(
    ({ name }) => !configured.strategies.byName.has(name),
  );
  return added.length > 0 && added.every(onlyMoves);
}

function warnOfDoubles({ workloads }: Snapshot, arrivals: readonly Arrival[]): void {
  const arriving = new Set(
    arrivals.flatMap((arrival) => arrival.workloads.map(({ name }) => name)),
  );
  const doubles = workloads.filter(({ name }) => arriving.has(name));
  if (doubles.length === 0) return;
  printNote(
    `warning: the inventory shares ${plural(doubles.length, 'name')} with the stream, such as "${doubles[0]!.name}". Such workloads may count twice; use an inventory from before the stream began.`,
  );
}

export async function simulate(flags: SimulateFlags): Promise<void> {
  const setup = await loadOfflineSetup(flags);
  const registry = await registryWith(setup, flags);
  const prepare = (flag: string, method: 'place' | 'migrate', contender?: Contender) => {
    try {
      const plugins = () => registry.pluginsFor(method, setup.defaultPolicy, contender);
      return { plugins, choice: plugins().strategy };
    } catch (error) {
      if (!contender) throw error;
      const problem = messageOf(error).replace(/^strategy\.(name: )?/gm, '');
      throw new Error(`${flag} ${contender.label}: ${problem}`);
    }
  };
  // When rebalancing is compared, one strategy places the arrivals for all.
  const placer = isAboutMoves(flags, setup.registry, registry)
    ? prepare('--place-with', 'place', flags.placeWith)
    : undefined;
  const method = placer ? 'migrate' : 'place';
  const contenders = (flags.strategy ?? everyStrategy(registry, method)).map((contender) => ({
    label: contender.label,
    ...prepare('--strategy', method, contender),
  }));

  const { snapshot, policy } = await clusterOf(flags, registry, setup.defaultPolicy);
  const demand = demandOf(flags);
  const { stream } = flags;
  const events =
    stream === undefined ? generateStream(demand) : await readStreamFile(stream, snapshot);
  const arrivals = events.filter((event) => event.type === 'arrive');
  if (stream !== undefined) warnOfDoubles(snapshot, arrivals);

  const rebalancing = placer && {
    everySeconds: flags.rebalanceEvery ?? 3600,
    placer: placer.choice,
  };
  const played = rebalancing ? withRebalances(events, rebalancing.everySeconds) : events;

  const strategies: Simulation['strategies'][number][] = [];
  for (const { label, plugins, choice } of contenders) {
    const pluginsFor = (asked: string) => (asked === method ? plugins : placer!.plugins)();
    strategies.push({
      label,
      ...choice,
      ...(await runStream(snapshot, policy, pluginsFor, played)),
    });
  }
  registry.close();
  const simulation = {
    seed: stream === undefined ? demand.seed : null,
    nodes: snapshot.nodes.length,
    arrivals: arrivals.length,
    rebalancing: rebalancing ?? null,
    strategies,
  };
  if (flags.json) printJson(simulation);
  else print(formatSimulation(simulation));
  if (strategies.some(({ failed }) => failed > 0)) process.exitCode = EXIT_ERROR;
}
