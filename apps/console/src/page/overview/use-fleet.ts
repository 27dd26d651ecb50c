import { useMemo } from 'react';
import { refreshMsFor, useClusterSummaries, type ClusterSummary } from '../api/clusters';
import { useFindings, type Finding } from '../api/findings';
import { HEALTH_ORDER, healthOf } from '../cluster/health-of';
import { byCluster } from '../findings/grouping';
import { naturalOrder, plural } from '../format';

export interface Checked {
  readonly cluster: ClusterSummary;
  /** Undefined until they have been read. */
  readonly findings: Finding[] | undefined;
}

const rankOf = ({ cluster, findings }: Checked) =>
  HEALTH_ORDER.indexOf(healthOf(cluster, findings)[0]);
const isIdle = ({ cluster }: Checked) => Number(!cluster.totals?.unfinishedActions);

function describe(clusters: readonly ClusterSummary[]): string {
  const sum = (figure: 'nodes' | 'liveWorkloads') =>
    clusters.reduce((all, { totals }) => all + (totals?.[figure] ?? 0), 0);
  return `${plural(clusters.length, 'cluster')}, ${plural(sum('nodes'), 'node')}, ${plural(sum('liveWorkloads'), 'live workload')}`;
}

/** Every cluster with its findings, those that need attention first. */
export function useFleet() {
  const clusters = useClusterSummaries();
  const findings = useFindings(undefined, refreshMsFor(clusters.data?.length));
  const checked = useMemo(() => {
    const own = findings.data && byCluster(findings.data);
    return (clusters.data ?? [])
      .map((cluster): Checked => ({ cluster, findings: own && (own.get(cluster.id) ?? []) }))
      .sort(
        (a, b) =>
          rankOf(a) - rankOf(b) ||
          isIdle(a) - isIdle(b) ||
          naturalOrder(a.cluster.id, b.cluster.id),
      );
  }, [clusters.data, findings.data]);
  return { clusters, findings, checked, size: clusters.data && describe(clusters.data) };
}
