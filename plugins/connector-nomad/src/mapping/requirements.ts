import { labelOf, type Labels, type Requirement } from '@berth/sdk';
import { isUp, type KnownNode } from '../api/nodes.js';
import type { NodeTest, Target } from './node-tests.js';
import { labelsOf } from './nodes.js';
import { asLine } from './text.js';

const MATCHES_NO_NODE: Requirement = { key: 'node_id', operator: 'DoesNotExist', values: [] };

/**
 * Turns Nomad's tests into requirements on labels. Each test is run here, on the values that the
 * nodes have, so the requirement need only list the values that pass or those that fail.
 */
export class Requirements {
  readonly #nodes: readonly KnownNode[];
  readonly #byTest = new Map<string, Requirement | undefined>();
  /** By key, each value that some node has, with its label. */
  readonly #values = new Map<string, Map<string | undefined, string | undefined>>();
  /** By key, the labels that some requirement reads. */
  readonly #needed = new Map<string, NodeTest['valueOn']>();

  constructor(nodes: readonly KnownNode[]) {
    this.#nodes = nodes.filter(isUp);
  }

  /** Undefined when every node passes. */
  for(test: NodeTest): Requirement | undefined {
    const id = `${test.key}\n${test.condition}`;
    if (!this.#byTest.has(id)) this.#byTest.set(id, this.#workOut(test));
    return this.#byTest.get(id);
  }

  /** The key of the label that will carry a target's value. */
  labelFor({ key, valueOn }: Target): string {
    this.#needed.set(asLine(key), valueOn);
    return asLine(key);
  }

  /** No two nodes have the same value. */
  isUnique({ valueOn }: Target): boolean {
    const values = this.#nodes.flatMap((node) => valueOn(node) ?? []);
    return new Set(values).size === values.length;
  }

  /** The labels that the requirements given so far read. A node's other values stay in Nomad. */
  labelsFor(node: KnownNode): Labels {
    const values = [...this.#needed].flatMap(([key, valueOn]) => {
      const value = valueOn(node);
      return value === undefined ? [] : [[key, asLine(value)] as const];
    });
    return { ...Object.fromEntries(values), ...labelsOf(node) };
  }

  #workOut(test: NodeTest): Requirement | undefined {
    const [passing, failing] = [new Set<string | undefined>(), new Set<string | undefined>()];
    for (const [value, label] of this.#valuesFor(test))
      (test.accepts(value) ? passing : failing).add(label);
    if (failing.size === 0) return undefined;
    const allowed = [...passing].filter((label) => !failing.has(label));
    if (allowed.length === 0) return MATCHES_NO_NODE;

    const key = asLine(test.key);
    this.#needed.set(key, test.valueOn);
    // A node that lacks the label fails `In`, and passes `NotIn`.
    const listsFailing =
      allowed.includes(undefined) || (!failing.has(undefined) && failing.size < allowed.length);
    const values = (listsFailing ? [...failing] : allowed) as string[];
    return { key, operator: listsFailing ? 'NotIn' : 'In', values: values.sort() };
  }

  #valuesFor({ key, valueOn }: NodeTest) {
    if (!this.#values.has(key)) {
      const pairs = this.#nodes.map((node) => {
        const value = valueOn(node);
        return [value, labelOf(labelsOf(node), key) ?? (value && asLine(value))] as const;
      });
      this.#values.set(key, new Map(pairs));
    }
    return this.#values.get(key)!;
  }
}
