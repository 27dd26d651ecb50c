// What a cluster's state shows to need attention. The server adds what only it knows, such as failed actions.
import { PluginFailure, type Filtering } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import {
  absentNodes,
  awaitingTermination,
  brokenRules,
  haltedPools,
  noReadyNode,
  pendingWork,
} from './conditions.js';
import { failoverFindings } from './failover.js';
import { findingOf, isWanted, worstFirst, type Finding, type OpenFindings } from './finding.js';
import { fullStorages, hotNodes } from './fullness.js';
import { asExpected, haltedMaintenance } from './maintenance.js';
import { neededNodes } from './needed.js';
import { uncheckedConstraints } from './unchecked.js';

async function failoverOrFailure(context: Context, filtering: Filtering): Promise<Finding[]> {
  if (!isWanted(context.policy, 'NO_FAILOVER')) return [];
  try {
    return await context.state.trying(() => failoverFindings(context, filtering));
  } catch (error) {
    if (!(error instanceof PluginFailure)) throw error;
    const failure = findingOf('CHECK_FAILED', 'failover', {
      severity: 'WARNING',
      message: `Berth cannot tell whether the cluster would survive the loss of a node. ${error.message}`,
      fix: 'Mend the filter plugin, or take it out of the policy.',
    });
    return [failure];
  }
}

/** Worst first. Nothing else may use the context's state until this has settled. */
export async function findingsOf(
  context: Context,
  filtering: Filtering,
  open: OpenFindings = new Map(),
): Promise<Finding[]> {
  const found = [
    ...absentNodes(context),
    ...noReadyNode(context),
    ...awaitingTermination(context),
    ...hotNodes(context, open),
    ...fullStorages(context, open),
    ...pendingWork(context),
    ...uncheckedConstraints(context),
    ...brokenRules(context, open),
    ...haltedPools(context),
    ...haltedMaintenance(context),
    ...(await failoverOrFailure(context, filtering)),
  ];
  return [...found, ...neededNodes(context, found, open)]
    .filter(({ code }) => isWanted(context.policy, code))
    .map((finding) => asExpected(context, finding, open))
    .sort(worstFirst);
}
