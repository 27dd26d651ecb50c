import { resolve } from 'node:path';
import { plural, type Policy } from '@berth/engine';
import { loadRegistry, type Registry, type Setup } from '@berth/host';
import { messageOf, type Snapshot } from '@berth/sdk';
import { loadOfflineSetup, readCluster } from '../decide/on-file.js';
import { EXIT_ERROR } from '../exit-codes.js';
import type { ConfigFlags, JsonFlags } from '../flags/shared.js';
import { print, printJson, printNote } from '../output.js';
import type { Contender } from './flags.js';
import { generateCluster, generateStream, type Demand, type Size } from './generate.js';
import { formatSimulation, type Simulation } from './report.js';
import { runStream } from './run.js';
import { readStreamFile } from './stream-file.js';
import type { Arrival } from './stream.js';

export interface SimulateFlags extends ConfigFlags, JsonFlags {
  readonly strategy?: readonly Contender[];
  readonly plugin?: readonly string[];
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

async function registryOf({ registry, pluginSources }: Setup, added: readonly string[] = []) {
  if (added.length === 0) return registry;
  const { specifiers, folder } = pluginSources;
  const fromHere = added.map((name) => (name.startsWith('.') ? resolve(name) : name));
  const listed = specifiers.map((name) => (name.startsWith('.') ? resolve(folder, name) : name));
  return loadRegistry({ ...pluginSources, specifiers: [...new Set([...listed, ...fromHere])] });
}

async function clusterOf(flags: SimulateFlags, registry: Registry, policy: Policy) {
  const { inventory, nodes = 20, nodeSize = { cpuCores: 64, memoryMiB: 128 * GIB } } = flags;
  return inventory === undefined
    ? { snapshot: generateCluster(nodes, nodeSize), policy }
    : readCluster(inventory, registry, policy);
}

function everyPlacer({ strategies }: Registry): Contender[] {
  return [...strategies.byName.values()]
    .filter((strategy) => strategy.place !== undefined)
    .map(({ name }) => ({ name, label: name }));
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
  const registry = await registryOf(setup, flags.plugin);
  const contenders = (flags.strategy ?? everyPlacer(registry)).map(({ label, ...selection }) => {
    try {
      // Asked anew for each arrival, which has an allowance of time of its own.
      const plugins = () => registry.pluginsFor('place', setup.defaultPolicy, selection);
      return { label, plugins, choice: plugins().strategy };
    } catch (error) {
      throw new Error(
        `--strategy ${label}: ${messageOf(error).replace(/^strategy\.(name: )?/gm, '')}`,
      );
    }
  });

  const { snapshot, policy } = await clusterOf(flags, registry, setup.defaultPolicy);
  const demand = demandOf(flags);
  const { stream } = flags;
  const events =
    stream === undefined ? generateStream(demand) : await readStreamFile(stream, snapshot);
  const arrivals = events.filter((event) => event.type === 'arrive');
  if (stream !== undefined) warnOfDoubles(snapshot, arrivals);

  const strategies: Simulation['strategies'][number][] = [];
  for (const { label, plugins, choice } of contenders) {
    strategies.push({
      label,
      ...choice,
      ...(await runStream(snapshot, policy, plugins, events)),
    });
  }
  registry.close();
  const seed = stream === undefined ? demand.seed : null;
  const simulation = { seed, nodes: snapshot.nodes.length, arrivals: arrivals.length, strategies };
  if (flags.json) printJson(simulation);
  else print(formatSimulation(simulation));
  if (strategies.some(({ failed }) => failed > 0)) process.exitCode = EXIT_ERROR;
}
