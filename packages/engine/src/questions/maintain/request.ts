import { badInput, BerthError, fields, z } from '@berth/sdk';
import { isCordonedForService } from '../../actions/maintenance.js';
import { requireNode } from '../../actions/nodes.js';
import { requireWorkload } from '../../actions/workload-rules.js';
import type { MaintenanceTerms } from '../../ledger/maintenance.js';
import { planFields } from '../../policy/policy.js';
import type { Context } from '../../state/context.js';

const { identifier, list, optional, withDefault } = fields;

/** The preview evacuates each in turn, and the service of so many takes days. */
const MAX_SERVICES = 200;
const MAX_NAMED = 1000;

const flag = withDefault(z.boolean(), false);

export const maintainInputSchema = z.strictObject({
  ...planFields,
  nodeIds: optional(z.array(identifier).min(1).max(MAX_SERVICES)),
  mayStay: list(identifier, MAX_NAMED),
  mayShutDown: list(identifier, MAX_NAMED),
  reboot: flag,
  allowRefill: flag,
  resume: flag,
});

export type MaintainInput = z.output<typeof maintainInputSchema>;

function unfinished({ state: { ledger } }: Context) {
  const { maintenance } = ledger;
  if (maintenance?.end && maintenance.end.status !== 'SUCCEEDED') return maintenance;
  const problem = !maintenance
    ? 'the cluster has had no maintenance'
    : `the maintenance ${maintenance.decisionId} ${maintenance.end ? 'has finished' : 'is still under way'}`;
  throw new BerthError('CONFLICT', `resume: ${problem}, so there is none to resume`, 'resume');
}

function nodeIdsOf(context: Context, given: readonly string[] | undefined): string[] {
  const { state } = context;
  const nodes =
    given?.map((idOrName, at) => requireNode(context, idOrName, `nodeIds[${at}]`)) ??
    [...state.ready.keys()].filter((node) => !state.isLeaving(node));
  if (new Set(nodes).size < nodes.length)
    throw badInput('nodeIds', 'names a node twice; list each once');
  if (nodes.length > MAX_SERVICES)
    throw badInput('nodeIds', `a maintenance takes at most ${MAX_SERVICES} nodes; name some`);
  return nodes.map((node) => state.index.nodeId(node));
}

/** What the last maintenance has left shut down. One that starts over takes on those whose node still awaits its service. */
function leftShutDown(context: Context, resumes: boolean): string[] {
  const { index, ledger } = context.state;
  return (ledger.maintenance?.stoppedIds ?? []).filter((id) => {
    const workload = index.shownAs(id);
    return (
      workload?.state === 'stopped' && (resumes || isCordonedForService(context, workload.nodeId))
    );
  });
}

/** One that resumes has all the terms of the last, and adds its own. */
export function termsOf(context: Context, input: MaintainInput): MaintenanceTerms {
  const { state } = context;
  const last = input.resume ? unfinished(context) : undefined;
  const [mayStay, mayShutDown] = (['mayStay', 'mayShutDown'] as const).map((field) =>
    input[field].map(
      (given, at) => state.snapshot.workloads[requireWorkload(state, given, `${field}[${at}]`)]!.id,
    ),
  ) as [string[], string[]];
  const both = mayShutDown.findIndex((id) => mayStay.includes(id));
  if (both >= 0) throw badInput(`mayShutDown[${both}]`, 'is in mayStay as well; choose one');

  const stoppedIds = leftShutDown(context, input.resume);
  const withEarlier = (own: string[], others: string[], earlier: readonly string[] = []) => [
    ...new Set([...earlier.filter((id) => !others.includes(id)), ...own]),
  ];
  return {
    nodeIds:
      last && !input.nodeIds
        ? last.nodeIds.filter((id) => state.index.nodePosition(id) !== undefined)
        : nodeIdsOf(context, input.nodeIds),
    servicedIds: last?.servicedIds ?? [],
    mayStayIds: withEarlier(mayStay, mayShutDown, last?.mayStayIds),
    mayShutDownIds: withEarlier(mayShutDown, mayStay, last?.mayShutDownIds ?? stoppedIds),
    stoppedIds,
    reboot: input.reboot || (last?.reboot ?? false),
    allowRefill: input.allowRefill || (last?.allowRefill ?? false),
    ...(last && { level: last.level }),
  };
}
