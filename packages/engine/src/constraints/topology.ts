// The domains of a spread rule, and the nodes that make them.
import {
  labelOf,
  matchesAffinity,
  unmetLabel,
  type SpreadRule,
  type WorkloadSpec,
} from '@berth/sdk';
import type { State } from '../state/state.js';

const MAX_KEPT = 256;

export interface Topology {
  /** By node, its domain, or -1 if it lacks the rule's label. */
  readonly domainOf: Int32Array;
  /** 1 for the nodes whose workloads count. */
  readonly included: Uint8Array;
  /** By domain, how many of those nodes it has, without the supposed ones. */
  readonly sizes: Int32Array;
  /** How many domains have any. */
  readonly count: number;
}

/** Which nodes make the domains. */
interface Selection extends Pick<WorkloadSpec, 'nodeSelector' | 'nodeAffinity'> {
  /** A node must have each of these labels. */
  readonly keys: readonly string[];
}

function counted({ supposed }: State, domainOf: Int32Array, included: Uint8Array): Topology {
  const sizes = new Int32Array(domainOf.length);
  let count = 0;
  for (let node = 0; node < domainOf.length; node++)
    if (included[node] === 1 && !supposed.has(node) && sizes[domainOf[node]!]!++ === 0) count++;
  return { domainOf, included, sizes, count };
}

function build(state: State, { scope, topologyKey }: SpreadRule, selection: Selection): Topology {
  const { snapshot, zoneOf } = state.index;
  const firstWith = new Map<string, number>();
  const domainOf = Int32Array.from(snapshot.nodes, ({ labels }, node) => {
    if (topologyKey === undefined) return scope === 'node' ? node : zoneOf[node]!;
    const value = labelOf(labels, topologyKey);
    if (value === undefined) return -1;
    if (!firstWith.has(value)) firstWith.set(value, node);
    return firstWith.get(value)!;
  });
  const wanted = Object.entries(selection.nodeSelector);
  const included = Uint8Array.from(snapshot.nodes, ({ labels }) =>
    Number(
      selection.keys.every((key) => labelOf(labels, key) !== undefined) &&
        unmetLabel(wanted, labels) === undefined &&
        matchesAffinity(selection.nodeAffinity, labels),
    ),
  );
  return counted(state, domainOf, included);
}

/** Most workloads select the same nodes, so they share a topology. */
const kept = new WeakMap<
  State,
  Pick<State, 'index' | 'supposed'> & { readonly byKey: Map<string, Topology> }
>();

/** As in Kubernetes, a node counts only if it has the labels of all the workload's rules, which are `keys`. */
export function topologyOf(
  state: State,
  rule: SpreadRule,
  { nodeSelector, nodeAffinity }: WorkloadSpec,
  keys: readonly string[],
): Topology {
  const { index, supposed } = state;
  let known = kept.get(state);
  if (known?.index !== index || known.supposed !== supposed || known.byKey.size >= MAX_KEPT)
    kept.set(state, (known = { index, supposed, byKey: new Map() }));
  const selection = rule.nodeAffinity
    ? { nodeSelector: {}, nodeAffinity: rule.nodeAffinity, keys }
    : { nodeSelector, nodeAffinity, keys };
  const key = JSON.stringify([rule.scope, rule.topologyKey, selection]);
  if (!known.byKey.has(key)) known.byKey.set(key, build(state, rule, selection));
  return known.byKey.get(key)!;
}

/** The same, with only the nodes that `keeps`. */
export function narrowed(state: State, all: Topology, keeps: (node: number) => boolean): Topology {
  const included = all.included.map((flag, node) => Number(flag === 1 && keeps(node)));
  // A group's census is kept by topology, so an unchanged one is not copied.
  const isSame = included.every((flag, node) => flag === all.included[node]);
  return isSame ? all : counted(state, all.domainOf, included);
}
