import { z } from 'zod';
import type { AffinityRule, WorkloadSpec } from '../model/workload.js';
import {
  amounts,
  identifier,
  keyword,
  labels,
  list,
  optional,
  size,
  text,
  unorderedList,
  withDefault,
} from './fields.js';

export const MAX_DISKS = 64;
const MAX_RULES = 64;
const MAX_VALUES = 10_000;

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
  unchecked: optional(unorderedList(identifier, MAX_RULES)),
};

export const workloadSpecSchema: z.ZodType<WorkloadSpec> = z.strictObject(workloadSpecFields);
