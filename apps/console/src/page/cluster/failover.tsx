import { use } from 'react';
import { Link } from 'react-router';
import type { Cluster } from '../api/clusters';
import { ConnectionContext } from '../api/connection';
import type { Finding } from '../api/findings';
import { number, plural, shorten } from '../format';
import { paths } from '../paths';
import { scenarioPath } from '../findings/scenario-path';
import { Hint, Panel } from '../ui/page';
import { Loaded, type LoadedProps } from '../ui/states';
import { Notice } from '../ui/status';
import { failoverDoubt } from './failover-verdict';

const MOST_NODES = 5;

function Verdict({ cluster, findings }: { cluster: Cluster; findings: readonly Finding[] }) {
  const isOutdated = use(ConnectionContext).outdatedSince !== undefined;
  const doubt = isOutdated ? 'This page is out of date.' : failoverDoubt(cluster, findings);
  const losses = findings.filter(({ code }) => code === 'NO_FAILOVER');
  if (losses.length === 0) {
    if (doubt)
      return (
        <Notice tone="plain" title="Berth cannot tell.">
          {doubt}
        </Notice>
      );
    if (cluster.nodes.every(({ status }) => status === 'OFFLINE'))
      return <Notice tone="plain">No node is online.</Notice>;
    return (
      <Notice tone="good">
        If any one node failed now, its workloads could restart on the others.
      </Notice>
    );
  }
  const nameOf = (nodeId: string) => cluster.nodes.find(({ id }) => id === nodeId)?.name ?? nodeId;
  return (
    <>
      <Notice tone="warn">
        Some workloads would stay down if{' '}
        {losses.length > 1 ? `any of these ${number(losses.length)} nodes` : 'this node'} failed.
      </Notice>
      <ul className="rows pairs">
        {losses.slice(0, MOST_NODES).map(({ nodeId, workloadIds }) => (
          <li key={nodeId}>
            <Link to={scenarioPath(cluster.id, nodeId!)}>{shorten(nameOf(nodeId!), 40)}</Link>
            <span className="nowrap">{plural(workloadIds.length, 'workload')}</span>
          </li>
        ))}
      </ul>
      {losses.length > MOST_NODES && <Hint>And {number(losses.length - MOST_NODES)} more.</Hint>}
    </>
  );
}

type Props = Pick<LoadedProps<Finding[]>, 'query'> & { cluster: Cluster };

export function FailoverPanel({ cluster, query }: Props) {
  const scenario = paths.cluster(cluster.id, { tab: 'scenario' });
  return (
    <Panel title="Failover" actions={<Link to={scenario}>Try a scenario</Link>}>
      <Loaded query={query} rows={2}>
        {(findings) => <Verdict cluster={cluster} findings={findings} />}
      </Loaded>
    </Panel>
  );
}
