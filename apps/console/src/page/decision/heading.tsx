import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useDecision, type Decision } from '../api/decisions';
import { useIsTenant } from '../api/viewer';
import { duration } from '../format';
import { paths } from '../paths';
import { Facts, Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Notice } from '../ui/status';
import { Timestamp } from '../ui/time';

interface Props {
  /** Until there is a decision to name the page. */
  title: string;
  children: (decision: Decision) => ReactNode;
}

const NO_SUCH_DECISION = (
  <Empty title="There is no such decision">
    Retention may have cut it, or this token may not see it.
  </Empty>
);

/** Reads the decision that the address names. */
export function WithDecision({ title, children }: Props) {
  const query = useDecision(useParams().id ?? '');
  const content = (
    <Loaded query={query} rows={10} empty={NO_SUCH_DECISION}>
      {children}
    </Loaded>
  );
  return query.data ? content : <Page title={title}>{content}</Page>;
}

export function FailedStrategy({ failedStrategy }: Pick<Decision, 'failedStrategy'>) {
  return (
    failedStrategy && (
      <Notice
        tone="warn"
        title={`${failedStrategy.name} failed, so the policy's fallback answered.`}
      >
        {failedStrategy.failure}
      </Notice>
    )
  );
}

export function Answer({ decision }: { decision: Decision }) {
  const { clusterId, createdAt, observedAt } = decision;
  const isTenant = useIsTenant();
  return (
    <Stack className="panel" gap="sm">
      <div>
        {decision.kind !== 'PLACE' && decision.outcome !== 'NOTHING_TO_DO' && (
          <strong>As planned: </strong>
        )}
        {decision.summary}
      </div>
      <FailedStrategy failedStrategy={decision.failedStrategy} />
      <Facts
        of={{
          Cluster: isTenant ? clusterId : <Link to={paths.cluster(clusterId)}>{clusterId}</Link>,
          Strategy: `${decision.strategy} ${decision.strategyVersion}`,
          'Asked by': decision.actor,
          Tenant: decision.tenant,
          Made: <Timestamp at={createdAt} />,
          'Snapshot age then': duration(Date.parse(createdAt) - Date.parse(observedAt)),
        }}
      />
    </Stack>
  );
}
