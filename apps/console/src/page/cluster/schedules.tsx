import { Link } from 'react-router';
import type { Cluster } from '../api/clusters';
import { paths } from '../paths';
import { DataTable } from '../ui/data-table';
import { Hint, Panel } from '../ui/page';
import { Tag } from '../ui/status';
import { Ago } from '../ui/time';

export const schedulesOf = (cluster: Cluster) => [
  { name: 'Rebalance', ...cluster.rebalanceSchedule },
  { name: 'Storage balancing', ...cluster.balanceStorageSchedule },
  { name: 'Scale-in', ...cluster.scaleInSchedule },
  { name: 'Scale-out', ...cluster.scaleOutSchedule },
  { name: 'Consolidation', ...cluster.consolidateSchedule },
];

type Schedule = ReturnType<typeof schedulesOf>[number];

function Mode({ mode, paused }: Pick<Schedule, 'mode'> & { paused: boolean }) {
  if (mode === 'OFF') return <Hint>Off</Hint>;
  if (mode === 'RECOMMEND') return <Tag tone="busy">Recommends</Tag>;
  return paused ? <Tag tone="warn">Auto, paused</Tag> : <Tag tone="good">Auto</Tag>;
}

function LastRound({ mode, lastRound, lastRoundAt, recommendationId }: Schedule) {
  if (mode === 'OFF') return null;
  return (
    <>
      {lastRound ?? 'No round yet.'}{' '}
      {recommendationId && <Link to={paths.plan(recommendationId)}>Review the plan</Link>}
      <Hint>{lastRoundAt && <Ago at={lastRoundAt} />}</Hint>
    </>
  );
}

export function SchedulesPanel({ cluster }: { cluster: Cluster }) {
  return (
    <Panel
      title="Schedules"
      hint="The cluster's policy turns each on, to recommend or to act by itself"
    >
      <DataTable
        label="Schedules"
        rows={schedulesOf(cluster)}
        columns={[
          { title: 'Schedule', width: '20%', cell: ({ name }) => name },
          {
            title: 'Mode',
            width: '18%',
            cell: ({ mode }) => <Mode mode={mode} paused={cluster.paused} />,
          },
          { title: 'Last round', cell: LastRound },
        ]}
      />
    </Panel>
  );
}
