import { Button } from '@mantine/core';
import { Link } from 'react-router';
import { useDecisions } from '../api/decisions';
import { DecisionTable } from './decision-table';
import { paths } from '../paths';
import { Page, Panel } from '../ui/page';
import { Empty } from '../ui/states';

const PER_KIND = 25;

export function PlansPage() {
  // The history is filtered by one kind at a time.
  const queries = [
    useDecisions({ kind: 'REBALANCE' }, PER_KIND),
    useDecisions({ kind: 'EVACUATE' }, PER_KIND),
    useDecisions({ kind: 'MAINTAIN' }, PER_KIND),
    useDecisions({ kind: 'BALANCE_STORAGE' }, PER_KIND),
    useDecisions({ kind: 'SCALE_IN' }, PER_KIND),
    useDecisions({ kind: 'SCALE_OUT' }, PER_KIND),
    useDecisions({ kind: 'CONSOLIDATE' }, PER_KIND),
  ];
  const merged = {
    data: queries.every(({ data }) => data)
      ? queries.flatMap(({ data }) => data ?? []).sort((a, b) => (a.id < b.id ? 1 : -1))
      : undefined,
    error: queries.find(({ error }) => error)?.error ?? null,
    refetch: () => Promise.all(queries.map((query) => query.refetch())),
  };
  return (
    <Page title="Plans" lead="A plan changes nothing until it is executed.">
      <Panel
        title="Latest plans"
        hint={`Up to ${PER_KIND} of each kind`}
        actions={
          <Button component={Link} to={paths.history()}>
            Search the history
          </Button>
        }
      >
        <DecisionTable label="Plans" query={merged} rows={6} linkTo={paths.plan}>
          <Empty title="No plans yet">
            Schedules make plans, and so do operators on a <Link to="/clusters">cluster</Link>.
          </Empty>
        </DecisionTable>
      </Panel>
    </Page>
  );
}
