import { Link } from 'react-router';
import type { Cluster } from '../api/clusters';
import { useOpenActions } from '../api/open-actions';
import { number } from '../format';
import { paths } from '../paths';
import { describeAction } from '../plan/describe';
import { Tally } from '../plan/tally';
import { Panel } from '../ui/page';
import { ShortList } from '../ui/short-list';
import { Loaded } from '../ui/states';
import { schedulesOf } from './schedules';

/** Each plan goes by the step that needs someone most. */
export function RunningPlans({ clusterId, limit }: { clusterId: string; limit: number }) {
  return (
    <Loaded query={useOpenActions(clusterId)} rows={1}>
      {(actions) => (
        <ShortList
          title="Running"
          items={[...new Set(actions.map(({ decisionId }) => decisionId))]}
          limit={limit}
          more={`/plans?${new URLSearchParams({ clusterId }).toString()}`}
        >
          {(id) => {
            const steps = actions.filter(({ decisionId }) => decisionId === id);
            return (
              <div>
                <Link to={paths.plan(id)}>
                  {describeAction(steps[0]!)}
                  {steps.length > 1 && `, and ${number(steps.length - 1)} more`}
                </Link>
                <Tally actions={steps} />
              </div>
            );
          }}
        </ShortList>
      )}
    </Loaded>
  );
}

export function PlansPanel({ cluster }: { cluster: Cluster }) {
  const waiting = schedulesOf(cluster).flatMap(({ name, recommendationId: id }) =>
    id === null ? [] : [{ name, id }],
  );
  return (
    <Panel title="Plans">
      <RunningPlans clusterId={cluster.id} limit={5} />
      <ShortList title="Awaiting approval" items={waiting}>
        {({ name, id }) => <Link to={paths.plan(id)}>Review the {name.toLowerCase()}</Link>}
      </ShortList>
    </Panel>
  );
}
