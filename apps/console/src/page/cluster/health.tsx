import { CircleHelp, Clock, Pause, type LucideIcon } from 'lucide-react';
import { use } from 'react';
import type { Cluster, Node } from '../api/clusters';
import { ConnectionContext } from '../api/connection';
import { number, plural, score } from '../format';
import { Facts } from '../ui/page';
import { Empty } from '../ui/states';
import { Notice, Tag, type Tone } from '../ui/status';
import { Ago } from '../ui/time';

interface Props {
  cluster: Pick<
    Cluster,
    'stale' | 'error' | 'warnings' | 'observedAt' | 'paused' | 'pauseReason' | 'imbalance'
  > & { nodes: Pick<Node, 'status'>[]; pending: unknown[] };
}

function healthOf(cluster: Props['cluster'], outdated: boolean): [Tone, string, LucideIcon?] {
  const offline = cluster.nodes.filter(({ status }) => status === 'OFFLINE').length;
  if (outdated) return ['warn', 'Health unknown', CircleHelp];
  if (cluster.error !== null) return ['bad', 'Cannot be read'];
  if (cluster.observedAt === null) return ['plain', 'Not read yet', Clock];
  if (cluster.stale) return ['bad', 'Stale'];
  if (offline > 0) return ['warn', `${plural(offline, 'node')} offline`];
  if (cluster.warnings.length > 0) return ['warn', plural(cluster.warnings.length, 'warning')];
  return ['good', 'Healthy'];
}

export function Health({ cluster }: Props) {
  const [tone, text, icon] = healthOf(cluster, use(ConnectionContext).outdatedSince !== undefined);
  return (
    <Tag tone={tone} icon={icon}>
      {text}
    </Tag>
  );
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
