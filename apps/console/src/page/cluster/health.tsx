import { CircleHelp, Clock, Pause } from 'lucide-react';
import { use } from 'react';
import type { Cluster, Node } from '../api/clusters';
import { ConnectionContext } from '../api/connection';
import { number, plural, score } from '../format';
import { Facts } from '../ui/page';
import { Empty } from '../ui/states';
import { Notice, Tag } from '../ui/status';
import { Ago } from '../ui/time';

interface Props {
  cluster: Pick<
    Cluster,
    'stale' | 'error' | 'warnings' | 'observedAt' | 'paused' | 'pauseReason' | 'imbalance'
  > & { nodes: Pick<Node, 'status'>[]; pending: unknown[] };
}

export function Health({ cluster }: Props) {
  if (use(ConnectionContext).outdatedSince !== undefined) {
    return (
      <Tag tone="warn" icon={CircleHelp}>
        Health unknown
      </Tag>
    );
  }
  const offline = cluster.nodes.filter(({ status }) => status === 'OFFLINE').length;
  if (cluster.error !== null) return <Tag tone="bad">Cannot be read</Tag>;
  if (cluster.observedAt === null) {
    return (
      <Tag tone="plain" icon={Clock}>
        Not read yet
      </Tag>
    );
  }
  if (cluster.stale) return <Tag tone="bad">Stale</Tag>;
  if (offline > 0) return <Tag tone="warn">{plural(offline, 'node')} offline</Tag>;
  if (cluster.warnings.length > 0) {
    return <Tag tone="warn">{plural(cluster.warnings.length, 'warning')}</Tag>;
  }
  return <Tag tone="good">Healthy</Tag>;
}

export function HealthNotices({ cluster: { error, warnings, paused, pauseReason } }: Props) {
  return (
    <>
      {error !== null && (
        <Notice tone="bad" title="The latest read failed.">
          {error}
        </Notice>
      )}
      {warnings.length > 0 && (
        <Notice tone="warn">
          {warnings[0]}
          {warnings.length > 1 && (
            <details>
              <summary>{plural(warnings.length - 1, 'more warning')}</summary>
              {warnings.slice(1).map((warning, index) => (
                <div key={index}>{warning}</div>
              ))}
            </details>
          )}
        </Notice>
      )}
      {paused && (
        <Notice tone="warn" icon={Pause} title="Automation is paused.">
          {pauseReason}
        </Notice>
      )}
    </>
  );
}

export function ClusterFacts({ cluster, detailed }: Props & { detailed?: boolean }) {
  const { nodes, observedAt, imbalance, pending } = cluster;
  const ready = nodes.filter(({ status }) => status === 'READY').length;
  const parts = detailed ? imbalance : null;
  return (
    <Facts
      of={{
        'Nodes ready': `${number(ready)} of ${number(nodes.length)}`,
        Snapshot: observedAt ? <Ago at={observedAt} /> : 'none',
        Imbalance: (
          <span title="0 is even, and 1 is all on one node">
            {score(imbalance?.blended ?? null)}
          </span>
        ),
        'CPU imbalance': parts && score(parts.cpu),
        'Memory imbalance': parts && score(parts.memory),
        Pending: pending.length > 0 ? number(pending.length) : null,
      }}
    />
  );
}

export function NoClusters() {
  return (
    <Empty title="No clusters">
      Add one to <code>berth.yaml</code>, or push one with <code>putInventory</code>. A token that
      is limited to some clusters sees only those.
    </Empty>
  );
}
