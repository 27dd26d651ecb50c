// Every question, the verifier, why-not and `whatIf` decide by this list whether a demand fits a node.
import type { Context } from '../state/context.js';
import { strictAffinity } from './affinity.js';
import type { Check, Constraint } from './check.js';
import { cpuModel } from './cpu-model.js';
import type { Demand } from './demand.js';
import { exclusions } from './exclusions.js';
import { filters } from './filters.js';
import { labels, taints } from './labels.js';
import { ceilings, cpuWidth, extra, memory, requests, workloadCount } from './resources.js';
import { status } from './status.js';
import { storage } from './storage.js';
import { template } from './template.js';

/**
 * The hard constraints. A node counts against the first one that it fails. To add one, write a
 * `Constraint` in a file of this folder, list it here, and add its code to docs/placement.md.
 */
const CONSTRAINTS: readonly Constraint[] = [
  status,
  labels,
  taints,
  strictAffinity,
  template,
  cpuModel,
  exclusions,
  filters,
  cpuWidth,
  memory,
  requests,
  workloadCount,
  extra,
  ceilings,
  storage,
];

/** Prepare them anew after a change to the demand's groups, which can bring other rules into force. */
export function hardChecks(context: Context, demand: Demand): Check[] {
  const checks: Check[] = [];
  for (const constraint of CONSTRAINTS)
    for (const check of constraint(context, demand)) checks.push(check);
  return checks;
}
