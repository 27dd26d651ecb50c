import { Button, NativeSelect, Stack } from '@mantine/core';
import { Link } from 'react-router';
import { useClusterList } from '../api/clusters';
import { actionsOf, type DecisionRow } from '../api/decisions';
import { usePlanList } from '../api/plan-list';
import { KIND_NAMES } from '../format';
import { paths } from '../paths';
import { TablePanel, type Column } from '../ui/data-table';
import { Hint, Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Timestamp } from '../ui/time';
import { useSearch } from '../ui/use-search';
import { REQUESTS } from './request/requests';
import { hasEffect, isGoingOn, isPartOfMaintenance, standingOf } from './standing';
import { StandingTag } from './standing-tag';
import { Tally } from './tally';

const PER_KIND = 25;
const KINDS = Object.values(REQUESTS).map(({ kind }) => kind);

const COLUMNS: Column<DecisionRow>[] = [
  {
    title: 'Plan',
    width: '17%',
    cell: (plan) => (
      <Link to={paths.plan(plan.id)} className="row-link">
        {KIND_NAMES[plan.kind]}
        {plan.parentId && ' fallback'}{' '}
        <Hint>
          <Timestamp at={plan.createdAt} />
        </Hint>
      </Link>
    ),
  },
  {
    title: 'Cluster',
    width: '14%',
    cell: ({ clusterId, actor }) => (
      <>
        {clusterId} <Hint>by {actor}</Hint>
      </>
    ),
  },
  { title: 'Result', width: '14%', cell: (plan) => <StandingTag plan={plan} /> },
  { title: 'Steps', width: '16%', cell: (plan) => <Tally actions={actionsOf(plan)} /> },
  {
    title: 'What was planned',
    cell: (plan) =>
      !hasEffect(plan) || standingOf(plan) === 'NOT_EXECUTED' ? (
        plan.summary
      ) : (
        <Hint>{plan.summary}</Hint>
      ),
  },
];

function Plans({ all }: { all: readonly DecisionRow[] }) {
  // A maintenance stands for the plans that it makes, and its page leads to them.
  const plans = all.filter((plan) => !isPartOfMaintenance(plan));
  const going = plans.filter((plan) => isGoingOn(standingOf(plan)));
  const table = { columns: COLUMNS, rowKey: ({ id }: DecisionRow) => id };
  if (plans.length === 0) return <Empty title="The latest are all parts of a maintenance" />;
  return (
    <Stack>
      <TablePanel
        {...table}
        label="Under way"
        hint="Executed, and not yet ended"
        rows={going}
        pageParam="goingPage"
      />
      <TablePanel
        {...table}
        label="Latest plans"
        hint={`Up to ${PER_KIND} of each kind. The history has the rest.`}
        rows={plans.filter((plan) => !going.includes(plan))}
        pageParam="page"
      />
    </Stack>
  );
}

export function PlansPage() {
  const [search, update] = useSearch();
  const clusterId = search.get('clusterId') ?? undefined;
  const kind = KINDS.find((one) => one === search.get('kind'));
  const clusters = useClusterList().data?.map(({ id }) => id) ?? [];
  const choose = (param: string) => ({
    size: 'xs',
    onChange: ({ target }: { target: HTMLSelectElement }) =>
      update({ [param]: target.value, page: undefined }),
  });
  return (
    <Page
      title="Plans"
      lead="A plan changes nothing until it is executed."
      actions={
        <>
          <NativeSelect
            {...choose('clusterId')}
            aria-label="Cluster"
            data={[
              { value: '', label: 'Every cluster' },
              ...new Set([...clusters, ...(clusterId ? [clusterId] : [])]),
            ]}
            value={clusterId ?? ''}
          />
          <NativeSelect
            {...choose('kind')}
            aria-label="Kind"
            data={[
              { value: '', label: 'Every kind' },
              ...KINDS.map((value) => ({ value, label: KIND_NAMES[value] })),
            ]}
            value={kind ?? ''}
          />
          <Button
            component={Link}
            to={paths.history({ ...(clusterId && { clusterId }), ...(kind && { kind }) })}
          >
            Search the history
          </Button>
        </>
      }
    >
      <Loaded
        query={usePlanList(clusterId, kind ? [kind] : KINDS, PER_KIND)}
        rows={6}
        empty={
          <Empty title={clusterId || kind ? 'No plan matches' : 'No plans yet'}>
            Schedules make plans, and so do operators on a{' '}
            <Link to={clusterId ? paths.cluster(clusterId) : '/clusters'}>cluster</Link>.
          </Empty>
        }
      >
        {(all) => <Plans all={all} />}
      </Loaded>
    </Page>
  );
}
