import { cooldownsInForce, hasEnded, imbalance, isService } from '@berth/engine';
import { Gauge, Registry } from 'prom-client';
import { within } from '../../platform/within.js';
import type { Session } from '../../store/postgres/session.js';
import { openFindings } from '../../store/repositories/checks.js';
import type { Reading } from '../../store/writer/reading.js';
import type { Cluster } from '../clusters/cluster-directory.js';
import type { ClusterVisits } from '../clusters/cluster-visits.js';
import { staleness } from '../clusters/freshness.js';

/** Well inside Prometheus's usual 10 s, so that one busy cluster does not cost the whole scrape. */
const MAX_WAIT_MS = { each: 3000, all: 8000 };

/** The clusters as they are now. Every replica gives the same. */
export async function clusterGauges(
  clusters: readonly Cluster[],
  sql: Session,
  visits: ClusterVisits,
): Promise<Registry> {
  const registry = new Registry();
  const gauge = (name: string, help: string, ...labels: string[]) =>
    new Gauge({
      name: `berth_${name}`,
      help,
      labelNames: ['cluster', ...labels],
      registers: [registry],
    });
  const up = gauge('cluster_up', '1 if the cluster answered and its snapshot is fresh.');
  const age = gauge('snapshot_age_seconds', 'Since the read of the latest snapshot began.');
  const unevenness = gauge('imbalance', 'How unevenly the nodes are loaded.', 'resource');
  const lost = gauge(
    'history_lost',
    '1 from when the log went back in time until an operator resumes.',
  );
  const cooldowns = gauge('cooldowns', 'The cooldowns in force.');
  const reservations = gauge('reservations', 'The reservations that hold capacity.');
  const actions = gauge(
    'actions',
    'The actions that have been executed and have not ended.',
    'kind',
    'status',
  );

  const measure = (cluster: Cluster, reading: Reading) => {
    const { row } = reading;
    const context = reading.context();
    const labels = { cluster: cluster.id };
    const { ledger } = context.state;
    up.set(labels, staleness(cluster, row, context.now) ? 0 : 1);
    lost.set(labels, ledger.pause?.historyLost ? 1 : 0);
    cooldowns.set(labels, cooldownsInForce(context).length);
    reservations.set(labels, ledger.reservations.size);
    const steps = [...ledger.maintenanceSteps.values()];
    const moves = [...ledger.moves.values()];
    for (const [kind, ofKind] of Object.entries({
      MIGRATION: moves.filter(({ disk }) => !disk),
      DISK_MOVE: moves.filter(({ disk }) => disk),
      NODE_REMOVAL: ledger.removals,
      NODE_ORDER: ledger.orders,
      NODE_SERVICE: steps.filter(isService),
      LEVELLING: steps.filter((step) => !isService(step)),
    })) {
      const open = [...ofKind.values()]
        .map(({ status }) => status)
        .filter((status) => !hasEnded(status));
      for (const status of ['QUEUED', 'RUNNING', 'AWAITING_CLIENT'])
        actions.set({ ...labels, kind, status }, open.filter((one) => one === status).length);
    }
    if (row.observedAt === null) return;
    age.set(labels, (context.now - row.observedAt) / 1000);
    const { blended, cpu, memory } = imbalance(context.state);
    for (const [resource, value] of Object.entries({ blended, cpu, memory }))
      unevenness.set({ ...labels, resource }, value);
  };
  const findings = gauge(
    'findings',
    'The findings that are open and have been announced.',
    'code',
    'severity',
  );
  const open = await openFindings(
    sql,
    clusters.map(({ id }) => id),
  );
  for (const { clusterId: cluster, code, severity, announced } of open)
    if (announced) findings.inc({ cluster, code, severity });

  for (const { id } of clusters) up.set({ cluster: id }, 0);
  const measured = visits.map('metrics', clusters, (cluster, read) =>
    within(
      MAX_WAIT_MS.each,
      read((reading) => measure(cluster, reading)),
    ).catch(() => {}),
  );
  await within(MAX_WAIT_MS.all, measured);
  return registry;
}
