// What a task group asks of a node, each as a test on one value that the node has.
import { labelOf } from '@berth/sdk';
import type { Constraint, TaskGroup } from '../api/jobs.js';
import { hostNetworksOf, hostVolumesOf, type KnownNode } from '../api/nodes.js';
import { matcherFor, type Matcher } from './operators.js';

export interface NodeTest {
  /** The label that carries the value. */
  readonly key: string;
  readonly valueOn: (node: KnownNode) => string | undefined;
  /** Tells it from the other tests on that label. */
  readonly condition: string;
  readonly accepts: Matcher;
}

export type Target = Pick<NodeTest, 'key' | 'valueOn'>;

const DATACENTER: Target = { key: 'datacenter', valueOn: (node) => node.Datacenter };

/** Every node has these labels. */
const NODE_TARGETS = new Map<string, Target>([
  ['${node.unique.id}', { key: 'node_id', valueOn: (node) => node.ID }],
  ['${node.unique.name}', { key: 'node_name', valueOn: (node) => node.Name }],
  ['${node.class}', { key: 'node_class', valueOn: (node) => node.NodeClass ?? '' }],
  ['${node.pool}', { key: 'node_pool', valueOn: (node) => node.NodePool || 'default' }],
  ['${node.datacenter}', DATACENTER],
]);

export const isVariable = (text: string) => text.startsWith('${');

/** Undefined for a variable that Berth does not know. */
export function targetOf(text: string): Target | undefined {
  if (!isVariable(text)) return { key: text, valueOn: () => text };
  const [, source, name] = /^\$\{(attr|meta)\.(.*)\}$/s.exec(text) ?? [];
  if (name === undefined) return NODE_TARGETS.get(text);
  const field = source === 'attr' ? 'Attributes' : 'Meta';
  return {
    key: `${source}.${name}`,
    valueOn: ({ detail }) => labelOf(detail?.[field] ?? {}, name),
  };
}

/** Its label reads `true` on the nodes that have it. */
function fact(key: string, holdsOn: (node: KnownNode) => boolean): NodeTest {
  const valueOn = (node: KnownNode) => (holdsOn(node) ? 'true' : undefined);
  return { key, valueOn, condition: '', accepts: (value) => value !== undefined };
}

export const describe = ({ LTarget, Operand, RTarget }: Constraint) =>
  ['constraint', LTarget, Operand, RTarget].filter(Boolean).join(' ');

/** Undefined when it is not understood, or is not about one node alone. */
export function constraintTest(constraint: Constraint): NodeTest | undefined {
  const { LTarget, Operand, RTarget } = constraint;
  const [left, right] = [targetOf(LTarget), targetOf(RTarget)];
  if (!left || !right) return undefined;
  if (isVariable(LTarget) && !isVariable(RTarget)) {
    const accepts = matcherFor(Operand, RTarget);
    return accepts && { ...left, condition: `${Operand} ${RTarget}`, accepts };
  }
  if (Operand.startsWith('distinct_')) return undefined;
  return fact(
    describe(constraint),
    (node) => matcherFor(Operand, right.valueOn(node))?.(left.valueOn(node)) ?? false,
  );
}

/** In Nomad's patterns only `*` is special. */
export function datacenterTest(patterns: readonly string[]): NodeTest {
  const escaped = patterns.map((pattern) => pattern.replace(/[^\w*\P{ASCII}]/gu, '\\$&'));
  const anyOf = `^(${escaped.join('|').replaceAll('*', '.*') || '.*'})$`;
  return { ...DATACENTER, condition: `regexp ${anyOf}`, accepts: matcherFor('regexp', anyOf)! };
}

export function hostNetworksFor({ Networks }: TaskGroup): string[] {
  const ports = Networks.flatMap((network) => [...network.ReservedPorts, ...network.DynamicPorts]);
  return ports.flatMap(({ HostNetwork }) => HostNetwork || []);
}

/** Nomad matches a static volume by its name. A dynamic one has rules that the node does not show. */
function volumeTest(source: string, isWritten: boolean): NodeTest {
  return fact(`${isWritten ? 'writable_' : ''}host_volume.${source}`, (node) =>
    hostVolumesOf(node).some(
      ([name, { ID, ReadOnly }]) => name === source && !ID && !(isWritten && ReadOnly),
    ),
  );
}

/** What Nomad checks without there being a constraint for it. `suffix` ends the allocation's name, as in `[2]`. */
export function implicitTests(group: TaskGroup, suffix?: string): NodeTest[] {
  const modes = group.Networks.map(({ Mode }) => Mode || 'host').filter((mode) => mode !== 'none');
  return [
    ...group.Tasks.map(({ Driver }) =>
      fact(`driver.${Driver}`, ({ Drivers: { [Driver]: found } }) =>
        Boolean(found?.Detected && found.Healthy),
      ),
    ),
    ...group.Tasks.flatMap((task) => task.Secrets).map(({ Provider }) =>
      fact(
        `secrets.${Provider}`,
        ({ detail }) => detail?.Attributes[`plugins.secrets.${Provider}.version`] !== undefined,
      ),
    ),
    ...modes.map((mode) =>
      fact(`network.${mode}`, ({ NodeResources }) =>
        Boolean(NodeResources?.Networks.some(({ Mode }) => (Mode || 'host') === mode)),
      ),
    ),
    ...hostNetworksFor(group)
      .filter((name) => !isVariable(name))
      .map((name) =>
        fact(`host_network.${name}`, (node) =>
          hostNetworksOf(node).some(({ Alias }) => Alias === name),
        ),
      ),
    ...Object.values(group.Volumes)
      .filter(({ Type, PerAlloc }) => Type === 'host' && (!PerAlloc || suffix))
      .map(({ Source, ReadOnly, PerAlloc }) =>
        volumeTest(PerAlloc ? Source + suffix : Source, !ReadOnly),
      ),
  ];
}
