import { Group } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Link } from 'react-router';
import { actionsOf, DECISION_ROW, type Decision, type DecisionRow } from '../api/decisions';
import { every } from '../api/queries';
import { berth } from '../api/session';
import { Panel } from '../ui/page';
import { ErrorNotice } from '../ui/states';
import { StandingTag } from './standing-tag';
import { Tally } from './tally';

interface ChainLink {
  readonly decision: DecisionRow;
  readonly depth: number;
}

async function chainThrough(id: string, signal: AbortSignal): Promise<ChainLink[]> {
  const read = async (id: string): Promise<DecisionRow | null> =>
    (await berth().query({ decision: { __args: { id }, ...DECISION_ROW } }, { signal })).decision;

  async function rootOf(decision: DecisionRow): Promise<DecisionRow> {
    const parent = decision.parentId === null ? null : await read(decision.parentId);
    return parent ? rootOf(parent) : decision;
  }

  async function descend(decision: DecisionRow | null, depth: number): Promise<ChainLink[]> {
    if (!decision) return [];
    const orders = 'orders' in decision ? decision.orders : [];
    const ids = [...new Set(orders.flatMap(({ fallbackId }) => fallbackId ?? []))];
    const below = await Promise.all(ids.map(async (one) => descend(await read(one), depth + 1)));
    return [{ decision, depth }, ...below.flat()];
  }

  const start = await read(id);
  return descend(start && (await rootOf(start)), 0);
}

/** The first decision and all that its failures led to. Not read for one that stands alone. */
export function useChain(decision: Decision) {
  const linked =
    (decision.parentId !== null && decision.kind === 'SCALE_OUT') ||
    actionsOf(decision).some((action) => 'fallbackId' in action && action.fallbackId !== null);
  return useQuery({
    queryKey: ['chain', decision.id],
    queryFn: ({ signal }) => chainThrough(decision.id, signal),
    enabled: linked,
    refetchInterval: every(3000),
  });
}

export function FallbackChain(props: { decision: Decision; linkTo: (id: string) => string }) {
  const { data: chain, error } = useChain(props.decision);
  if (!chain) return <ErrorNotice error={error} />;
  return (
    <Panel title="Fallback chain" hint="Each fallback takes over what an order could not get">
      <ol className="rows">
        {chain.map(({ decision, depth }) => (
          <li key={decision.id} style={{ paddingLeft: 16 * depth }}>
            <Group gap="xs">
              <strong>{depth === 0 ? 'First plan' : `↳ Fallback ${depth}`}</strong>
              {decision.id === props.decision.id ? (
                '(this one)'
              ) : (
                <Link to={props.linkTo(decision.id)}>Open</Link>
              )}
              <StandingTag plan={decision} />
              <Tally actions={actionsOf(decision)} />
            </Group>
            {decision.summary}
          </li>
        ))}
      </ol>
    </Panel>
  );
}
