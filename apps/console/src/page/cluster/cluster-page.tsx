import { NativeSelect, Stack } from '@mantine/core';
import { useMemo } from 'react';
import { Navigate, useNavigate, useParams, useSearchParams } from 'react-router';
import { useCluster, useClusterList, type Cluster } from '../api/clusters';
import { gib, number } from '../format';
import { paths } from '../paths';
import { PlanButtons } from '../plan/request/plan-buttons';
import { TablePanel } from '../ui/data-table';
import { describeLoad, Meter } from '../ui/meter';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { CooldownsPanel } from './cooldowns';
import { ClusterFacts, Health, HealthNotices, NoClusters } from './health';
import { spaceOf, tilesOf } from './loads';
import { NodePanel } from './node-panel';
import { NodesPanel } from './nodes-panel';
import { PoolsPanel, sizeOf } from './pools';

function ClusterBody({ cluster }: { cluster: Cluster }) {
  const [search] = useSearchParams();
  const { nodes, storages, pending } = cluster;
  const tiles = useMemo(() => tilesOf({ nodes, storages }), [nodes, storages]);
  const selected = tiles.find(({ node }) => node.id === search.get('node'));
  const shared = storages.filter((storage) => storage.shared);
  return (
    <>
      <HealthNotices cluster={cluster} />
      <div className="panel">
        <ClusterFacts cluster={cluster} detailed />
      </div>
      <div className="split side-right">
        <NodesPanel tiles={tiles} />
        <NodePanel key={selected?.node.id} cluster={cluster} tile={selected} />
        <Stack>
          {cluster.pools.length > 0 && <PoolsPanel cluster={cluster} />}
          <CooldownsPanel cluster={cluster} />
          <TablePanel
            label="Shared storage"
            hint="A node's tile shows its local storage, if it has any"
            rows={shared}
            columns={[
              {
                title: 'Storage',
                width: '40%',
                cell: (storage) => <Meter label={storage.id} load={spaceOf(storage)} />,
              },
              { title: 'Space', cell: (storage) => describeLoad(spaceOf(storage), gib) },
              { title: 'Nodes', numeric: true, cell: ({ nodeIds }) => number(nodeIds.length) },
            ]}
          />
          <TablePanel
            label="Pending workloads"
            hint="They wait for a node"
            rows={pending}
            pageSize={6}
            columns={[
              { title: 'Workload', width: '38%', cell: ({ name }) => name },
              { title: 'Asks for', cell: sizeOf },
            ]}
          />
        </Stack>
      </div>
    </>
  );
}

export function ClusterPage() {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  const query = useCluster(id);
  const others = useClusterList().data?.map((cluster) => cluster.id) ?? [];
  const cluster = query.data;
  return (
    <Page
      title={id}
      badge={cluster && <Health cluster={cluster} />}
      lead={cluster && `${cluster.connector} connector`}
      actions={
        <>
          <NativeSelect
            size="xs"
            aria-label="Cluster"
            data={others.includes(id) ? others : [id, ...others]}
            value={id}
            onChange={(event) => void navigate(paths.cluster(event.target.value))}
          />
          {cluster && <PlanButtons clusterId={id} />}
        </>
      }
    >
      <Loaded query={query} rows={10} empty={<Empty title="There is no such cluster" />}>
        {(found) => <ClusterBody cluster={found} />}
      </Loaded>
    </Page>
  );
}

export function FirstCluster() {
  return (
    <Page title="Clusters">
      <Loaded query={useClusterList()} empty={<NoClusters />}>
        {([first]) => <Navigate replace to={paths.cluster(first!.id)} />}
      </Loaded>
    </Page>
  );
}
