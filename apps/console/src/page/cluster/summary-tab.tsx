import { Stack } from '@mantine/core';
import { useMemo } from 'react';
import { useSearchParams } from 'react-router';
import type { Cluster } from '../api/clusters';
import { useFindings } from '../api/findings';
import { FindingsPanel } from '../findings/findings-panel';
import { Empty } from '../ui/states';
import { FailoverPanel } from './failover';
import { ClusterFacts } from './health';
import { tilesOf } from './loads';
import { NodePanel } from './node-panel';
import { NodesPanel } from './nodes-panel';
import { PlansPanel } from './running-plans';

function NoNode({ wanted }: { wanted: string | null }) {
  return wanted === null ? (
    <div className="panel sticky wide-only">
      <Empty title="No node is selected">Choose one to see its workloads and figures.</Empty>
    </div>
  ) : (
    <div className="panel sticky node-panel">
      <Empty title="There is no such node">{wanted} may have left the cluster.</Empty>
    </div>
  );
}

export function SummaryTab({ cluster }: { cluster: Cluster }) {
  const [search] = useSearchParams();
  const findings = useFindings(cluster.id);
  const { nodes, storages } = cluster;
  const tiles = useMemo(() => tilesOf({ nodes, storages }), [nodes, storages]);
  const wanted = search.get('node');
  const node = nodes.find(({ id }) => id === wanted);
  return (
    <>
      <div className="split side-right">
        <Stack>
          <div className="panel">
            <ClusterFacts cluster={cluster} detailed />
          </div>
          <FindingsPanel query={findings} pageSize={3} />
        </Stack>
        <Stack>
          <FailoverPanel cluster={cluster} query={findings} />
          <PlansPanel cluster={cluster} />
        </Stack>
      </div>
      <div className="split side-right">
        <NodesPanel tiles={tiles} />
        {node ? (
          <NodePanel key={node.id} cluster={cluster} node={node} findings={findings.data} />
        ) : (
          <NoNode wanted={wanted} />
        )}
      </div>
    </>
  );
}
