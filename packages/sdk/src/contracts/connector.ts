import type { Flavor, Inventory } from '../model/snapshot.js';
import type { Workload } from '../model/workload.js';
import type { DiskMover } from './disk-mover.js';
import type { Drainer, Terminator } from './drainer.js';
import type { Extension } from './extension.js';
import type { Maintainer } from './maintainer.js';
import type { Migrator } from './migrator.js';
import type { Scaler } from './scaler.js';

export interface ConnectorContext {
  readonly clusterId: string;
  /** Makes a path from the options absolute: they are relative to the configuration file. */
  resolvePath(path: string): string;
  /** Reads a JSON or YAML file, by a path from the options. */
  readDocument(path: string): Promise<unknown>;
}

export interface Reading {
  /** Berth checks it, so a connector need not. */
  readonly inventory: Inventory;
  /** What an operator should know although the read worked, such as a node that does not answer. */
  readonly warnings?: readonly string[];
}

/** What makes a node full, as the policy's `fit.by` has it: `use` on a hypervisor, `requests` under a container scheduler. */
export type FitBy = 'use' | 'requests';

/** An entry of a price list. Its sizes are the whole machine's, for a type that the cluster may not have yet. */
export interface ListedFlavor extends Partial<
  Pick<Flavor, 'zone' | 'cpuCores' | 'memoryMiB' | 'maxWorkloads' | 'extra' | 'labels'>
> {
  readonly id: string;
  readonly poolId?: string;
}

/** One line of `berth check`. */
export interface Finding {
  readonly level: 'ok' | 'warning' | 'error';
  readonly message: string;
  /** What to do about it, as a command where there is one. */
  readonly fix?: string;
}

/** A workload's mean use over a stretch of its past. */
export interface UseSample {
  /** In milliseconds since the epoch, by Berth's clock. */
  readonly from: number;
  readonly to: number;
  readonly usedCpuCores: number;
  readonly usedMemoryMiB: number;
}

/** The workload whose past is wanted, as the last snapshot has it. */
export interface HistoryRequest extends Pick<
  Workload,
  'id' | 'uid' | 'nodeId' | 'kind' | 'cpuCores' | 'memoryMiB'
> {
  /** Nothing from before this time is needed. It is a week ago. */
  readonly since: number;
}

/** A connector's link to one cluster. */
export interface Connection {
  /**
   * Reads the whole cluster, and throws rather than return part of it. Calls never overlap.
   * Without this method, the cluster's state is pushed with `putInventory`.
   */
  read?(signal: AbortSignal): Promise<Reading>;
  /**
   * Fetches what a poll leaves out for being too many calls, such as each workload's disks, for
   * later reads to include. While plans are at hand it comes before every read, so cache.
   */
  survey?(signal: AbortSignal): Promise<void>;
  /**
   * What one running workload has used, for a rebalancing schedule to start from. Leave out gaps, and
   * what may be from an earlier holder of its id. Return no samples if the backend will never give
   * any, and throw if it may later. Calls come two at a time, on any replica, and may overlap a read.
   */
  history?(workload: HistoryRequest, signal: AbortSignal): Promise<readonly UseSample[]>;
  /** Tests connectivity and privileges. Problems are findings, not exceptions. */
  check?(signal: AbortSignal): Promise<readonly Finding[]>;
  /** Without it, the cluster's migrations wait for the client to carry them out. */
  readonly migrator?: Migrator;
  /** Without it, the client moves disks between storages. */
  readonly diskMover?: DiskMover;
  /** Without it, the client drains the nodes that are to go. */
  readonly drainer?: Drainer;
  /** It needs a `drainer`. Without it, the client terminates the machines of drained nodes. */
  readonly terminator?: Terminator;
  /** Without it, the client orders the new nodes. */
  readonly scaler?: Scaler;
  /** Without it, a maintenance goes by snapshots alone, and the client shuts workloads down. */
  readonly maintainer?: Maintainer;
  close?(): Promise<void>;
}

/** Turns a backend's state into Berth's model. Declare credentials with `secret()`. */
export interface Connector<Options = unknown> extends Extension<Options> {
  /** Does not call the backend: one that is down must not keep Berth from starting. */
  connect(options: Options, context: ConnectorContext): Connection | Promise<Connection>;
  /**
   * Policy settings that these options imply, by section, such as `{ scaleIn: { strategy: 'empty' } }`.
   * They replace `defaultPolicy`'s key by key, and give way to the cluster's own.
   */
  policy?(options: Options): Readonly<Record<string, Readonly<Record<string, unknown>>>>;
  /**
   * Converts a file saved from the backend's own tools. Returns nothing for any other document.
   * `listed` is the price list, whose further types it may add to the pools. Berth sets the prices.
   * `caveat` is a sentence that is shown beside a saving, where the file may overstate that.
   */
  importDocument?(
    document: unknown,
    listed?: readonly ListedFlavor[],
  ): (Reading & { readonly fitBy?: FitBy; readonly caveat?: string }) | undefined;
}

/** Gives `connect`'s `options` the type of the schema. */
export function defineConnector<Options>(connector: Connector<Options>): Connector<Options> {
  return connector;
}
