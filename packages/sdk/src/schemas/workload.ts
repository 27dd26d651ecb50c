import { z } from 'zod';
import type { AffinityRule, WorkloadSpec } from '../model/workload.js';
import {
  amounts,
  identifier,
  keyword,
  labels,
  list,
  note,
  optional,
  size,
  text,
  unorderedList,
  withDefault,
} from './fields.js';

export const MAX_DISKS = 64;
const MAX_RULES = 64;
const MAX_VALUES = 10_000;
const MAX_EXCLUSIONS = 256;
const MAX_PORT = 65_535;

export const workloadKind = keyword('vm', 'container');
const taintEffect = keyword('NoSchedule', 'PreferNoSchedule', 'NoExecute');

export const taints = unorderedList(
  z.strictObject({
    key: identifier.describe("The taint's key, such as `dedicated`."),
    value: withDefault(text, '').describe('Its value.'),
    effect: withDefault(taintEffect, 'NoSchedule').describe(
      '`PreferNoSchedule` gives way when no other node is left. No effect makes a workload leave.',
    ),
  }),
  MAX_RULES,
);

/** Kubernetes writes an empty string for "any". */
function blankable<Output>(schema: z.ZodType<Output>) {
  return z.preprocess((input) => (input === '' ? undefined : input), optional(schema)).optional();
}

const toleration = z
  .strictObject({
    key: blankable(identifier).describe(
      "The taint's key. Left out, with `Exists`, it tolerates every taint.",
    ),
    operator: blankable(keyword('Equal', 'Exists')).describe(
      '`Exists` tolerates any value. Left out, it is `Equal`.',
    ),
    value: withDefault(text, '').describe("The taint's value, for `Equal`."),
    effect: blankable(taintEffect).describe(
      "The taint's effect. Left out, it tolerates all three.",
    ),
  })
  .transform(({ operator = 'Equal', ...input }) => ({ ...input, operator }))
  .refine(({ key, operator }) => key !== undefined || operator === 'Exists', {
    path: ['key'],
    error: 'is missing; give one, or use the operator Exists to tolerate every taint',
  })
  .refine(({ operator, value }) => operator === 'Equal' || value === '', {
    path: ['value'],
    error: 'does not go with Exists; remove it, or use the operator Equal',
  });

const requirement = z
  .strictObject({
    key: identifier.describe('The node label to test.'),
    operator: keyword('In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt').describe(
      'The test, as in Kubernetes.',
    ),
    values: list(text, MAX_VALUES).describe(
      '`In` and `NotIn` take one or more, and `Gt` and `Lt` one whole number. The others take none.',
    ),
  })
  .superRefine(({ operator, values }, context) => {
    const needs = (what: string) =>
      context.addIssue({ code: 'custom', path: ['values'], message: `${operator} takes ${what}` });
    if (operator === 'In' || operator === 'NotIn') {
      if (values.length === 0) needs('at least one value');
    } else if (operator === 'Gt' || operator === 'Lt') {
      if (values.length !== 1 || !/^[+-]?\d+$/.test(values[0]!)) needs('one whole number');
    } else if (values.length > 0) needs('no values');
  });

const nodeTerm = z.strictObject({
  matchExpressions: unorderedList(requirement, MAX_RULES).describe(
    'A node must match all of these. An empty list matches no node.',
  ),
});

const affinityRule = z
  .strictObject({
    group: identifier.describe(
      "Its members are one tenant's workloads and reservations that name it. Stopped workloads count, and finished ones do not.",
    ),
    mode: keyword('together', 'apart').describe(
      "Whether the members share a node or a zone, or avoid each other's.",
    ),
    scope: withDefault(keyword('node', 'zone'), 'node').describe(
      'What the rule compares. Nodes without a zone count as one zone.',
    ),
    strict: withDefault(z.boolean(), true).describe(
      'With false the rule is a preference, which gives way when no node would be left.',
    ),
    outsider: optional(z.boolean()).describe(
      "With `apart`, the workload avoids the group's members without being one.",
    ),
    tenant: identifier
      .nullish()
      .describe(
        "Joins this tenant's group instead of its own tenant's. `null` means the group of no tenant.",
      ),
  })
  .refine(({ mode, outsider }) => !outsider || mode === 'apart', {
    path: ['outsider'],
    error: 'goes only with the mode apart',
  });

/** One zone with separate nodes is the only way to be both together and apart. */
function contradict(together: AffinityRule, apart: AffinityRule): boolean {
  return (
    together.mode === 'together' &&
    apart.mode === 'apart' &&
    together.group === apart.group &&
    together.tenant === apart.tenant &&
    together.strict &&
    apart.strict &&
    !(together.scope === 'zone' && apart.scope === 'node')
  );
}

const affinity = unorderedList(affinityRule, MAX_RULES).superRefine((rules, context) => {
  const clash = rules.find((rule) => rules.some((other) => contradict(rule, other)));
  if (clash) context.addIssue(`keeps "${clash.group}" both together and apart; remove one rule`);
});

const atLeastOne = z.int().min(1);

const spreadRule = z
  .strictObject({
    group: identifier.describe(
      "Its members are one tenant's workloads and reservations that name it in `spread`. Those that are stopping or finished do not count.",
    ),
    scope: withDefault(keyword('node', 'zone'), 'zone').describe(
      'Whether the domains are nodes or zones. Nodes without a zone count as one zone.',
    ),
    topologyKey: optional(identifier).describe(
      'A node label whose values are the domains, in place of `scope`. A node without it is refused.',
    ),
    maxSkew: withDefault(atLeastOne, 1).describe(
      'How many more members a domain may have than the emptiest one, with the newcomer counted.',
    ),
    maxPerDomain: optional(atLeastOne).describe(
      'The most members that a domain may have, in place of `maxSkew`.',
    ),
    minDomains: optional(atLeastOne).describe(
      'While there are fewer domains, the emptiest counts as having no member. Left out, it is 1.',
    ),
    nodeAffinity: optional(unorderedList(nodeTerm, MAX_RULES)).describe(
      "Chooses the nodes that make the domains, and an empty list chooses all. Left out, the workload's own selector and node affinity do.",
    ),
    honorTaints: optional(z.boolean()).describe(
      'Left out, a domain counts while it has a ready node whose taints the workload tolerates. With true, only such nodes and their members count. With false every node does, as by default in Kubernetes.',
    ),
    outsider: optional(z.boolean()).describe(
      'The rule binds the workload, which is not counted as a member.',
    ),
    countedOnly: optional(z.boolean()).describe(
      'The workload is counted as a member, and the rule does not bind it.',
    ),
  })
  .refine(({ outsider, countedOnly }) => !(outsider && countedOnly), {
    path: ['countedOnly'],
    error: 'does not go with outsider, since the rule would then do nothing',
  });

const HOST_PORT = /^(?:(tcp|udp|sctp)\/)?(\d{1,5})(?:@(\S+))?$/i;

/** Equal ports get equal text: the protocol is filled in, and the address that means all is dropped. */
const hostPort = identifier.transform((written, context) => {
  const [, protocol = 'tcp', digits, address] = HOST_PORT.exec(written) ?? [];
  const port = Number(digits);
  if (!(port >= 1 && port <= MAX_PORT)) {
    context.addIssue(
      `must be tcp, udp or sctp and a port from 1 to ${MAX_PORT}, such as "tcp/443" or "udp/53@10.0.0.1"`,
    );
  }
  const suffix = address === undefined || address === '0.0.0.0' ? '' : `@${address}`;
  return `${protocol.toLowerCase()}/${port}${suffix}`;
});

export const reservedPorts = optional(unorderedList(hostPort, MAX_VALUES));

const exclusion = z.strictObject({
  nodeIds: unorderedList(identifier, MAX_VALUES).describe('The nodes on which it cannot run.'),
  outside: optional(unorderedList(nodeTerm, MAX_RULES)).describe(
    'Also excludes each node that matches none of these terms, new nodes too.',
  ),
  reason: note.describe('Why, for the refusal `CANNOT_RUN`.'),
});

export const diskFields = {
  sizeGiB: size.describe('Its full size, also on thin storage.'),
  storage: optional(identifier).describe('The id of its storage.'),
  storageSelector: optional(labels).describe(
    'The labels that its storage must have, such as a tier.',
  ),
};

export const workloadSpecFields = {
  name: identifier.describe('Its name in the backend, which is unique in the list.'),
  kind: withDefault(workloadKind, 'vm').describe(
    'It decides which storages can hold its disks, and whether a move restarts it.',
  ),
  cpuCores: size.describe('Its virtual CPUs.'),
  memoryMiB: size.describe('Its full size.'),
  disks: list(z.strictObject(diskFields), MAX_DISKS).describe(
    'Its disks. The first is the one that a template is cloned to.',
  ),
  extra: amounts.describe(
    'The other countable resources that it takes. They are never overcommitted.',
  ),
  template: optional(identifier).describe('The id or name of its template.'),
  clone: optional(keyword('full', 'linked')).describe(
    "A linked clone stays on its template's storage. Left out, it is `full`.",
  ),
  labels: labels.describe('Its own labels, for filters and strategies to read.'),
  nodeSelector: labels.describe('The labels that its node must have.'),
  nodeAffinity: unorderedList(nodeTerm, MAX_RULES).describe(
    'Its node must match one of these terms.',
  ),
  tolerations: unorderedList(toleration, MAX_RULES).describe('The taints that it accepts.'),
  affinity: affinity.describe('The groups that it is together with or apart from.'),
  spread: optional(unorderedList(spreadRule, MAX_RULES)).describe(
    'The groups that it is spread evenly with. A rule binds it when it comes to a node, and never makes it leave.',
  ),
  hostPorts: optional(unorderedList(hostPort, MAX_RULES)).describe(
    'Two workloads with the same port, such as `tcp/443`, never share a node. The protocol is `tcp`, `udp` or `sctp`, and a bare `443` means `tcp`. `tcp/443@10.0.0.1` takes the port on one address only.',
  ),
  excluded: optional(unorderedList(exclusion, MAX_EXCLUSIONS)).describe(
    'Where the backend knows that it cannot run.',
  ),
  unchecked: optional(unorderedList(identifier, MAX_RULES)).describe(
    'The names of its constraints that Berth cannot test. They are a finding, and a scale-in keeps its node.',
  ),
};

export const workloadSpecSchema: z.ZodType<WorkloadSpec> = z.strictObject(workloadSpecFields);
