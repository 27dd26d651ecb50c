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
    key: identifier,
    value: withDefault(text, ''),
    effect: withDefault(taintEffect, 'NoSchedule'),
  }),
  MAX_RULES,
);

/** Kubernetes writes an empty string for "any". */
function blankable<Output>(schema: z.ZodType<Output>) {
  return z.preprocess((input) => (input === '' ? undefined : input), optional(schema)).optional();
}

const toleration = z
  .strictObject({
    key: blankable(identifier),
    operator: blankable(keyword('Equal', 'Exists')),
    value: withDefault(text, ''),
    effect: blankable(taintEffect),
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
    key: identifier,
    operator: keyword('In', 'NotIn', 'Exists', 'DoesNotExist', 'Gt', 'Lt'),
    values: list(text, MAX_VALUES),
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

const nodeTerm = z.strictObject({ matchExpressions: unorderedList(requirement, MAX_RULES) });

const affinityRule = z
  .strictObject({
    group: identifier,
    mode: keyword('together', 'apart'),
    scope: withDefault(keyword('node', 'zone'), 'node'),
    strict: withDefault(z.boolean(), true),
    outsider: optional(z.boolean()),
    tenant: identifier.nullish(),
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
    group: identifier,
    scope: withDefault(keyword('node', 'zone'), 'zone'),
    topologyKey: optional(identifier),
    maxSkew: withDefault(atLeastOne, 1),
    maxPerDomain: optional(atLeastOne),
    minDomains: optional(atLeastOne),
    nodeAffinity: optional(unorderedList(nodeTerm, MAX_RULES)),
    honorTaints: optional(z.boolean()),
    outsider: optional(z.boolean()),
    countedOnly: optional(z.boolean()),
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
  nodeIds: unorderedList(identifier, MAX_VALUES),
  outside: optional(unorderedList(nodeTerm, MAX_RULES)),
  reason: note,
});

export const diskFields = {
  sizeGiB: size,
  storage: optional(identifier),
  storageSelector: optional(labels),
};

export const workloadSpecFields = {
  name: identifier,
  kind: withDefault(workloadKind, 'vm'),
  cpuCores: size,
  memoryMiB: size,
  disks: list(z.strictObject(diskFields), MAX_DISKS),
  extra: amounts,
  template: optional(identifier),
  clone: optional(keyword('full', 'linked')),
  labels,
  nodeSelector: labels,
  nodeAffinity: unorderedList(nodeTerm, MAX_RULES),
  tolerations: unorderedList(toleration, MAX_RULES),
  affinity,
  spread: optional(unorderedList(spreadRule, MAX_RULES)),
  hostPorts: optional(unorderedList(hostPort, MAX_RULES)),
  excluded: optional(unorderedList(exclusion, MAX_EXCLUSIONS)),
  unchecked: optional(unorderedList(identifier, MAX_RULES)),
};

export const workloadSpecSchema: z.ZodType<WorkloadSpec> = z.strictObject(workloadSpecFields);
