import { hasEnded, type ActionStatus } from '@berth/engine';
import { compareIds } from '@berth/sdk';
import { formatStatuses } from '../actions/progress.js';
import { Client } from '../client/client.js';
import type { ServerFlags } from '../client/target.js';
import { formatTable, print, printJson, printNote } from '../output.js';
import { KINDS } from '../plan/kinds.js';
import type { Page } from './lists.js';

export interface PlansFlags extends ServerFlags {
  readonly cluster?: string;
  readonly kind?: string;
  readonly open?: boolean;
  readonly limit: number;
}

type ListedPlan = Readonly<
  Record<'id' | 'clusterId' | 'createdAt' | 'kind' | 'outcome' | 'actor' | 'summary', string>
> & { readonly steps: readonly { readonly id: string; readonly status: ActionStatus }[] };

const PLANS = `query ($filter: DecisionFilter, $first: Int, $after: String) {
  decisions(filter: $filter, first: $first, after: $after) {
    nodes { id clusterId createdAt kind outcome actor summary steps { id status } }
    pageInfo { hasNextPage endCursor } } }`;
const PAGE = 100;

/** Newest first. It finds one more than the limit, if there is one. */
async function readPlans(client: Client, kind: string, { cluster, open, limit }: PlansFlags) {
  const isWanted = ({ steps }: ListedPlan) =>
    steps.some(({ status }) => !open || !hasEnded(status));
  const plans: ListedPlan[] = [];
  let pageInfo: Page['pageInfo'] = { hasNextPage: true, endCursor: null };
  while (pageInfo.hasNextPage && plans.length <= limit) {
    const page = await client.request<Pick<Page, 'pageInfo'> & { nodes: ListedPlan[] }>(PLANS, {
      filter: { clusterId: cluster, kind },
      first: PAGE,
      after: pageInfo.endCursor,
    });
    plans.push(...page.nodes.filter(isWanted));
    ({ pageInfo } = page);
  }
  return plans;
}

/** Oldest first, as the history is listed. */
function formatPlans(plans: readonly ListedPlan[]): string {
  if (plans.length === 0) return 'No plans match.';
  const rows = plans
    .toReversed()
    .map(({ createdAt, id, clusterId, kind, actor, steps, summary }) => [
      createdAt,
      id,
      clusterId,
      kind,
      actor,
      formatStatuses(steps.map(({ status }) => status)),
      summary,
    ]);
  return formatTable([['When', 'Decision', 'Cluster', 'Kind', 'By', 'Steps', 'Summary'], ...rows]);
}

export async function showPlans(flags: PlansFlags): Promise<void> {
  const client = await Client.fromFlags(flags);
  // The history is filtered by one kind at a time.
  const kinds = flags.kind === undefined ? Object.keys(KINDS) : [flags.kind];
  const found = (await Promise.all(kinds.map((kind) => readPlans(client, kind, flags)))).flat();
  const plans = found.sort((a, b) => compareIds(b.id, a.id)).slice(0, flags.limit);
  if (flags.json) printJson(plans);
  else print(formatPlans(plans));
  if (found.length > plans.length) printNote('There are earlier ones: raise --limit.');
}
