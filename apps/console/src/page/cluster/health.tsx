import { CircleHelp, Pause } from 'lucide-react';
import { use } from 'react';
import type { ClusterSummary } from '../api/clusters';
import { ConnectionContext } from '../api/connection';
import type { Finding } from '../api/findings';
import { number, plural, score } from '../format';
import { Facts } from '../ui/page';
import { Empty } from '../ui/states';
import { Notice, Tag } from '../ui/status';
import { Ago } from '../ui/time';
import { healthOf } from './health-of';
import { PauseButton } from './pause';

interface Props {
  cluster: ClusterSummary;
}

export function Health({ cluster, findings }: Props & { findings: Finding[] | undefined }) {
  if (use(ConnectionContext).outdatedSince !== undefined) {
    return (
      <Tag tone="warn" icon={CircleHelp}>
        Health unknown
      </Tag>
    );
  }
  const [tone, text] = healthOf(cluster, findings);
  return <Tag tone={tone}>{text}</Tag>;
}

export function HealthNotices({ cluster }: Props) {
  const { error, warnings, paused, pauseReason } = cluster;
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
        <Notice
          tone="warn"
          icon={Pause}
          title="Automation is paused."
          action={<PauseButton cluster={cluster} size="compact-xs" />}
        >
          {pauseReason}
        </Notice>
      )}
    </>
  );
}

export function ClusterFacts({ cluster, detailed }: Props & { detailed?: boolean }) {
  const { totals, observedAt, imbalance } = cluster;
  const parts = detailed ? imbalance : null;
  return (
    <Facts
      of={{
        'Nodes ready': totals && `${number(totals.readyNodes)} of ${number(totals.nodes)}`,
        'Live workloads': totals && number(totals.liveWorkloads),
        Pending: totals?.pendingWorkloads ? number(totals.pendingWorkloads) : null,
        Imbalance: (
          <span title="0 is even, and 1 is all on one node">
            {score(imbalance?.blended ?? null)}
          </span>
        ),
        'CPU imbalance': parts && score(parts.cpu),
        'Memory imbalance': parts && score(parts.memory),
        Snapshot: detailed && observedAt ? <Ago at={observedAt} /> : null,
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
