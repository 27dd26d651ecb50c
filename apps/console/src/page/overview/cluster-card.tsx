import type { Cluster, Selected } from '@berth/client';
import { Group } from '@mantine/core';
import { Link } from 'react-router';
import { ALL } from '../api/queries';
import { subjectOf } from '../cluster/cooldowns';
import { ClusterFacts, Health, HealthNotices } from '../cluster/health';
import { cpuOf, memoryOf } from '../cluster/loads';
import { paths } from '../paths';
import { OpenActions } from '../plan/open-actions';
import { Recommendations, SCHEDULES } from '../plan/recommendations';
import { Meter, sharesOf, sumOf, type Load } from '../ui/meter';
import { Hint, Panel } from '../ui/page';
import { ShortList } from '../ui/short-list';
import { Countdown } from '../ui/time';
import { Automation } from './automation';

export const CLUSTER_CARD = {
  ...ALL,
  nodes: {
    status: true,
    cpuCores: true,
    usedCpuCores: true,
    reservedCpuCores: true,
    memoryMiB: true,
    usedMemoryMiB: true,
    reservedMemoryMiB: true,
  },
  pending: { name: true },
  imbalance: ALL,
  cooldowns: ALL,
  ...SCHEDULES,
} as const;

export type CardCluster = Selected<Cluster, typeof CLUSTER_CARD>;

const sumOfKnown = (loads: Load[]) => sumOf(loads.filter(sharesOf));

export function ClusterCard({ cluster }: { cluster: CardCluster }) {
  const ready = cluster.nodes.filter(({ status }) => status === 'READY');
  return (
    <Panel
      title={<Link to={paths.cluster(cluster.id)}>{cluster.id}</Link>}
      hint={`${cluster.connector} connector`}
      actions={<Health cluster={cluster} />}
    >
      <HealthNotices cluster={cluster} />
      <ClusterFacts cluster={cluster} />
      <Group grow>
        <Meter label="CPU of ready nodes" load={sumOfKnown(ready.map(cpuOf))} />
        <Meter label="Memory" load={sumOfKnown(ready.map(memoryOf))} />
      </Group>
      <OpenActions clusterId={cluster.id} limit={4} />
      <Recommendations cluster={cluster} />
      <ShortList
        title="Cooldowns"
        items={cluster.cooldowns}
        limit={3}
        more={paths.cluster(cluster.id)}
      >
        {(cooldown) => (
          <>
            <span>
              {subjectOf(cooldown)}
              <Hint>{cooldown.reason}</Hint>
            </span>
            <Countdown until={cooldown.until} />
          </>
        )}
      </ShortList>
      <Automation cluster={cluster} />
    </Panel>
  );
}
