import { Link } from 'react-router';
import type { Plan } from '../api/decisions';
import { useEvacuation, type Evacuation } from '../api/plan-context';
import { number } from '../format';
import { paths } from '../paths';
import { DataTable } from '../ui/data-table';
import { Hint, Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Notice, type Tone } from '../ui/status';
import { Ago } from '../ui/time';
import { NodeLink } from './node-link';
import type { PictureProps } from './pictures/comparison';
import { isGoingOn, type Standing } from './standing';

function toneOf({ empty, remainingCount, stale, nodes }: Evacuation, standing: Standing): Tone {
  if (isGoingOn(standing)) return 'busy';
  const takesWork = nodes.map(({ status }) => status === 'READY');
  if (remainingCount > 0) return takesWork.every(Boolean) ? 'plain' : 'bad';
  return empty && !stale && !takesWork.some(Boolean) ? 'good' : 'warn';
}

function NodesNow({ plan, standing, evacuation }: PictureProps<Plan> & { evacuation: Evacuation }) {
  const { nodes, summary, stale, observedAt } = evacuation;
  // What the plan moves is among its steps, and a node that is back at work is meant to fill up.
  const rows = nodes
    .filter(({ status }) => status !== 'READY')
    .flatMap((node) => node.workloads.map((workload) => ({ ...node, ...workload })))
    .filter(({ code }) => !isGoingOn(standing) || (code !== 'NOT_MOVED' && code !== 'MOVED'));
  const crowded = nodes.filter((node) => node.workloadCount > node.workloads.length);
  return (
    <>
      <Notice tone={toneOf(evacuation, standing)} role="status">
        <strong>{summary}</strong>{' '}
        {stale
          ? 'That is by a snapshot which is too old to go by, of '
          : 'That is by the snapshot of '}
        <Ago at={observedAt} />.
      </Notice>
      {rows.length > 0 && (
        <DataTable
          label="Still there"
          pageSize={8}
          pageParam="leftPage"
          rows={rows}
          columns={[
            { title: 'Workload', width: '28%', cell: ({ workloadName }) => workloadName },
            {
              title: 'On',
              width: '20%',
              cell: (row) => <NodeLink clusterId={plan.clusterId} {...row} />,
            },
            { title: 'Why', cell: ({ reason }) => reason },
          ]}
        />
      )}
      {rows.length > 0 && crowded.length > 0 && (
        <Hint>
          Only {number(crowded[0]!.workloads.length)} are listed for each node. The{' '}
          <Link to={paths.cluster(plan.clusterId)}>cluster's page</Link> has them all.
        </Hint>
      )}
    </>
  );
}

/** Whether an evacuation's nodes are empty, which its steps cannot say. */
export function EvacuatedNodes(props: PictureProps<Plan>) {
  return (
    <Panel title="What is left">
      <Loaded
        query={useEvacuation(props.plan.id)}
        rows={1}
        empty={<Hint>Berth cannot tell, since it no longer has the cluster's state.</Hint>}
      >
        {(evacuation) => <NodesNow {...props} evacuation={evacuation} />}
      </Loaded>
    </Panel>
  );
}
