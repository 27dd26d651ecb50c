import type { Client } from '../client/client.js';
import { formatTable } from '../output.js';
import type { List } from './filter.js';

const MAX_PAGE = 1000;

type Row = Readonly<Record<string, string | null>>;

export interface Page {
  readonly nodes: readonly Row[];
  readonly pageInfo: { readonly hasNextPage: boolean; readonly endCursor: string | null };
}

const LISTS = {
  decisions: {
    filterType: 'DecisionFilter',
    fields: 'id clusterId createdAt kind outcome strategy actor tenant parentId summary',
    columns: {
      When: 'createdAt',
      Decision: 'id',
      Cluster: 'clusterId',
      Kind: 'kind',
      Outcome: 'outcome',
      By: 'actor',
      Summary: 'summary',
    },
  },
  events: {
    filterType: 'EventFilter',
    fields: 'id clusterId sequence at type actor decisionId summary data hash',
    columns: {
      When: 'at',
      Cluster: 'clusterId',
      Type: 'type',
      By: 'actor',
      Decision: 'decisionId',
      Summary: 'summary',
    },
  },
};

/** The newest `limit`, newest first, over as many pages as that takes. */
export async function readList(
  client: Client,
  list: List,
  filter: object,
  limit: number,
  after?: string,
): Promise<Page> {
  const { filterType, fields } = LISTS[list];
  const query = `query ($filter: ${filterType}, $first: Int, $after: String) {
    ${list}(filter: $filter, first: $first, after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`;
  const nodes: Row[] = [];
  let pageInfo: Page['pageInfo'] = { hasNextPage: true, endCursor: after ?? null };
  while (pageInfo.hasNextPage && nodes.length < limit) {
    const first = Math.min(MAX_PAGE, limit - nodes.length);
    const page = await client.request<Page>(query, { filter, first, after: pageInfo.endCursor });
    nodes.push(...page.nodes);
    ({ pageInfo } = page);
  }
  return { nodes, pageInfo };
}

/** Oldest first, as a story is read. */
export function formatList(list: List, rows: readonly Row[]): string {
  if (rows.length === 0) return `No ${list} match.`;
  const { columns } = LISTS[list];
  return formatTable([
    Object.keys(columns),
    ...rows.toReversed().map((row) => Object.values(columns).map((field) => row[field] ?? '-')),
  ]);
}
