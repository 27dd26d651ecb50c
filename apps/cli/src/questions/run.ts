// Plans, shows the plan, and executes it if asked to.
import type { PlanKind } from '@berth/engine';
import { executePlan, type ExecuteFlags } from '../actions/execute.js';
import { formatTally } from '../actions/progress.js';
import { Client } from '../client/client.js';
import { onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { decideOnFile } from '../decide/on-file.js';
import { missingPrices } from '../decide/prices.js';
import { formatConsolidation } from '../plan/consolidation-report.js';
import { formatMaintenance } from '../plan/maintenance-report.js';
import { formatMigrations } from '../plan/migration-report.js';
import { print, printNote } from '../output.js';
import { formatScaleIn } from '../plan/scale-in-report.js';
import { formatScaleOut } from '../plan/scale-out-report.js';
import { conclude } from '../plan/conclude.js';
import { KINDS } from '../plan/kinds.js';
import { formatStorage } from '../plan/storage-report.js';
import { planOnServer } from './on-server.js';
import {
  changesAnything,
  needsAllowPartial,
  wasActedOn,
  type Plan,
  type StoredPlan,
} from '../plan/plan.js';
import { unstoredPlan } from './unstored.js';

export interface PlanFlags extends DecisionFlags, ExecuteFlags {
  readonly execute?: boolean;
}

const FLAGS_BY_OBSTACLE = new Map([
  ['LOCAL_DISKS', '--allow-local-disks'],
  ['RUNNING_CONTAINER', '--allow-container-restarts'],
]);

function adviceOnFile(plan: Plan): string {
  const { kind } = plan;
  const codes = (kind === 'MAINTAIN' ? plan.blockers : plan.rejections).map(({ code }) => code);
  const flags = [...new Set(codes)].flatMap((code) => FLAGS_BY_OBSTACLE.get(code) ?? []);
  const advice =
    flags.length > 0 && kind !== 'BALANCE_STORAGE'
      ? ` To let more move, add ${flags.join(' and ')}.`
      : '';
  return `${KINDS[kind].untouched}${advice}`;
}

function adviceOnServer(plan: StoredPlan): string {
  const stored = `Stored as decision ${plan.id}.`;
  // An idempotency key can bring back a plan that is under way or over.
  if (wasActedOn(plan)) return `${stored} ${formatTally(plan)}`;
  if (!changesAnything(plan)) return stored;
  const effect = plan.kind === 'EVACUATE' ? 'cordon the nodes and carry it out' : 'carry it out';
  const command = `berth execute ${plan.id}${needsAllowPartial(plan) ? ' --allow-partial' : ''}`;
  const hint = plan.kind === 'MAINTAIN' ? '\nAdd --run COMMAND to have each node serviced.' : '';
  return `${stored} ${KINDS[plan.kind].untouched} To ${effect}:\n  ${command}${hint}`;
}

function formatPlan(plan: Plan): string {
  if (plan.kind === 'MAINTAIN') return formatMaintenance(plan);
  if (plan.kind === 'BALANCE_STORAGE') return formatStorage(plan);
  if (plan.kind === 'CONSOLIDATE') return formatConsolidation(plan);
  if (plan.kind === 'SCALE_IN') return formatScaleIn(plan);
  return plan.kind === 'SCALE_OUT' ? formatScaleOut(plan) : formatMigrations(plan);
}

function show(plan: Plan, { json }: PlanFlags, advice: string): void {
  if (!json && plan.outcome !== 'STRATEGY_FAILED') print(`${formatPlan(plan)}\n\n${advice}`);
}

/** `fields` is the part of the input that only this kind has. */
export async function runPlan(kind: PlanKind, fields: object, flags: PlanFlags): Promise<void> {
  if (flags.allowPartial && !flags.execute) throw new Error('--allow-partial needs --execute.');

  async function onFile(path: string): Promise<Plan> {
    const { origin, result, snapshot, caveat } = await decideOnFile(path, kind, fields, flags);
    const { answer } = result;
    const isInDoubt = caveat !== undefined && 'saving' in answer && answer.saving > 0;
    const summary = isInDoubt ? `${answer.summary} ${caveat}` : answer.summary;
    const plan = unstoredPlan(origin, kind, { ...answer, summary });
    if (plan.kind === 'CONSOLIDATE')
      for (const warning of missingPrices(plan, snapshot)) printNote(`warning: ${warning}`);
    show(plan, flags, adviceOnFile(plan));
    return plan;
  }

  async function onServer(clusterId: string): Promise<Plan> {
    const client = await Client.fromFlags(flags);
    const plan = await planOnServer(client, clusterId, kind, fields, flags);
    const executing = flags.execute && plan.outcome !== 'STRATEGY_FAILED';
    show(plan, flags, executing ? `Stored as decision ${plan.id}.` : adviceOnServer(plan));
    return executing ? executePlan(client, plan, flags) : plan;
  }

  conclude(await onFileOrServer(flags, onFile, onServer), flags);
}
