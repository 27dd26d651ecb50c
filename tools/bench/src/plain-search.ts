// The strategies as docs/concepts/strategies.md defines them: every candidate is tried, and the whole
// cluster is measured again for each. The benchmark's baseline, and the tests' oracle.
// Of an inventory it knows sizes, use, `pinned` and `nodeSelector`; every node is ready.

import type { Labels } from '@berth/sdk';

type Use = Record<'usedCpuCores' | 'usedMemoryMiB', number>;
interface Node extends Use {
  readonly id: string;
  readonly cpuCores: number;
  readonly memoryMiB: number;
  readonly labels?: Labels;
}
interface Workload extends Node {
  readonly nodeId: string;
  readonly pinned?: boolean;
  readonly nodeSelector?: Labels;
}
/** An inventory may leave the use out. */
type Given<Item> = Omit<Item, keyof Use> & Partial<Use>;
type Inventory = { nodes: Given<Node>[]; workloads: Given<Workload>[] };
type LoadOf = (node: Node) => number;

/** `from` and `to` are positions among the nodes. */
interface Move {
  readonly workload: Workload;
  readonly from: number;
  readonly to: number;
  score?: number;
}

interface Options {
  readonly cpuWeight?: number;
  readonly memoryWeight?: number;
  readonly objective?: string;
  readonly costTolerance?: number;
}

const TIE = 1e-12;
const FLAT = 1e-15;

const byId = (a: Given<Node>, b: Given<Node>) => (a.id < b.id ? -1 : 1);
const cpuLoad: LoadOf = (node) => node.usedCpuCores / node.cpuCores;
const memoryLoad: LoadOf = (node) => node.usedMemoryMiB / node.memoryMiB;

function clusterOf(inventory: Inventory): { nodes: Node[]; workloads: Workload[] } {
  const workloads = inventory.workloads.toSorted(byId).map((workload) => ({
    ...workload,
    usedCpuCores: workload.usedCpuCores ?? workload.cpuCores,
    usedMemoryMiB: workload.usedMemoryMiB ?? workload.memoryMiB,
  }));
  const nodes = inventory.nodes.toSorted(byId).map((node) => {
    const guests = workloads.filter(({ nodeId }) => nodeId === node.id);
    const used = (field: keyof Use) =>
      node[field] ?? guests.reduce((sum, guest) => sum + guest[field], 0);
    return nodeOf(node, used('usedCpuCores'), used('usedMemoryMiB'));
  });
  return { nodes, workloads };
}

function nodeOf(
  { id, cpuCores, memoryMiB, labels }: Given<Node>,
  usedCpuCores: number,
  usedMemoryMiB: number,
): Node {
  return { id, cpuCores, memoryMiB, labels, usedCpuCores, usedMemoryMiB };
}

function imbalance(nodes: Node[], loadOf: LoadOf) {
  const loads = nodes.map(loadOf);
  const mean = loads.reduce((sum, load) => sum + load, 0) / loads.length;
  if (loads.length < 2 || mean === 0) return 0;
  const variance = loads.reduce((sum, load) => sum + (load - mean) ** 2, 0) / loads.length;
  return Math.sqrt(variance) / mean / Math.sqrt(loads.length - 1);
}

function figure(
  nodes: Node[],
  { cpuWeight = 1, memoryWeight = 1, objective = 'blended' }: Options,
) {
  const blend = (cpu: number, memory: number) =>
    (cpuWeight * cpu + memoryWeight * memory) / (cpuWeight + memoryWeight);
  return objective === 'blended'
    ? imbalance(nodes, (node) => blend(cpuLoad(node), memoryLoad(node)))
    : Math.sqrt(blend(imbalance(nodes, cpuLoad) ** 2, imbalance(nodes, memoryLoad) ** 2));
}

function fits(workload: Workload, node: Node) {
  return (
    workload.cpuCores <= node.cpuCores &&
    node.usedMemoryMiB + workload.usedMemoryMiB <= node.memoryMiB &&
    Object.entries(workload.nodeSelector ?? {}).every(
      ([key, value]) => node.labels?.[key] === value,
    )
  );
}

function movesOf(nodes: Node[], workloads: Workload[]): Move[] {
  return workloads.flatMap((workload) => {
    const from = nodes.findIndex(({ id }) => id === workload.nodeId);
    return [...nodes.keys()]
      .filter((to) => to !== from && fits(workload, nodes[to]!))
      .map((to) => ({ workload, from, to }));
  });
}

function nodesAfter(nodes: Node[], { workload, from, to }: Move) {
  const changed = (node: Node, sign: number) =>
    nodeOf(
      node,
      Math.max(0, node.usedCpuCores + sign * workload.usedCpuCores),
      Math.max(0, node.usedMemoryMiB + sign * workload.usedMemoryMiB),
    );
  const after = nodes.slice();
  after[from] = changed(nodes[from]!, -1);
  after[to] = changed(nodes[to]!, 1);
  return after;
}

function typicalAndPeak(nodes: Node[], loadOf: LoadOf) {
  const loads = nodes.map(loadOf);
  const meanSquare = loads.reduce((sum, load) => sum + load ** 2, 0) / loads.length;
  return [1 + Math.sqrt(meanSquare), 1 + loads.reduce((peak, load) => Math.max(peak, load))];
}

function topsisScores(nodes: Node[], moves: Move[], { cpuWeight = 1, memoryWeight = 5 }: Options) {
  const rows = moves.map((move) => {
    const after = nodesAfter(nodes, move);
    return [...typicalAndPeak(after, cpuLoad), ...typicalAndPeak(after, memoryLoad)];
  });
  const weights = [cpuWeight, 2 * cpuWeight, memoryWeight, 2 * memoryWeight];
  const columns = weights.map((weight, criterion) => {
    const values = rows.map((row) => row[criterion]!);
    const best = values.reduce((a, b) => Math.min(a, b));
    const worst = values.reduce((a, b) => Math.max(a, b));
    const norm = Math.sqrt(values.reduce((sum, value) => sum + value ** 2, 0));
    return { best, worst, factor: worst - best <= FLAT ? 0 : weight / norm };
  });
  const distance = (row: number[], ideal: 'best' | 'worst') =>
    Math.sqrt(
      columns.reduce(
        (sum, column, at) => sum + (column.factor * (row[at]! - column[ideal])) ** 2,
        0,
      ),
    );
  return rows.map((row) => {
    const [toBest, toWorst] = [distance(row, 'best'), distance(row, 'worst')];
    return toWorst === 0 ? 0 : toWorst / (toWorst + toBest);
  });
}

/** Moves come in the order of their ids, so the first that ties with the best is the winner. */
function winner(moves: Move[]): Move {
  const best = moves.reduce((highest, { score }) => Math.max(highest, score!), -Infinity);
  return moves.find(({ score }) => score! >= best - TIE)!;
}

/** `measure` says how the gain of a move is measured, and how much of it may be given up. */
function plan(
  inventory: Inventory,
  measure: Options,
  maxMigrations: number,
  scoresOf: (nodes: Node[], moves: Move[]) => number[],
) {
  const { costTolerance = 0 } = measure;
  let { nodes, workloads } = clusterOf(inventory);
  workloads = workloads.filter(({ pinned }) => !pinned);
  const migrations = [];
  while (migrations.length < maxMigrations) {
    const moves = movesOf(nodes, workloads);
    if (moves.length === 0) break;
    scoresOf(nodes, moves).forEach((score, position) => (moves[position]!.score = score));
    const before = figure(nodes, measure);
    const gainOf = (move: Move) => before - figure(nodesAfter(nodes, move), measure);

    let chosen = winner(moves);
    if (gainOf(chosen) <= TIE) break;
    if (costTolerance > 0) {
      const enough = (1 - costTolerance) * gainOf(chosen) - TIE;
      const good = moves.filter((move) => gainOf(move) > TIE && gainOf(move) >= enough);
      const least = good.reduce(
        (cost, move) => Math.min(cost, move.workload.usedMemoryMiB),
        Infinity,
      );
      chosen = winner(good.filter((move) => move.workload.usedMemoryMiB === least));
    }

    const { workload, from, to } = chosen;
    migrations.push({
      workloadId: workload.id,
      fromNodeId: nodes[from]!.id,
      toNodeId: nodes[to]!.id,
    });
    nodes = nodesAfter(nodes, chosen);
    workloads = workloads.filter((other) => other !== workload);
  }
  return migrations;
}

/** The migrations that `bruteforce` should plan. */
export function plainBruteforce(inventory: Inventory, options: Options = {}, maxMigrations = 1) {
  return plan(inventory, options, maxMigrations, (nodes, moves) =>
    moves.map((move) => 1 - figure(nodesAfter(nodes, move), options)),
  );
}

/** The migrations that `topsis` should plan. */
export function plainTopsis(inventory: Inventory, options: Options = {}, maxMigrations = 1) {
  const weighted = 'cpuWeight' in options || 'memoryWeight' in options;
  const measure = weighted ? { memoryWeight: 5, ...options } : options;
  return plan(inventory, measure, maxMigrations, (nodes, moves) =>
    topsisScores(nodes, moves, options),
  );
}

/** How many moves are feasible, which is how many a plain search tries. */
export function countCandidates(inventory: Inventory) {
  const { nodes, workloads } = clusterOf(inventory);
  return movesOf(nodes, workloads).length;
}
