import type { StrategyInput, WorkloadInput } from '@berth/client';
import { Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { Hourglass } from 'lucide-react';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { FailedStrategy } from '../decision/heading';
import { NearestMiss } from '../decision/placements';
import { Ranking } from '../decision/ranking';
import { Rejections } from '../decision/rejections';
import { Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Status, Tag } from '../ui/status';

const REFRESH_MS = 10_000;

const PREVIEW = {
  ...ALL,
  rejections: ALL,
  nearestMiss: ALL,
  failedStrategy: ALL,
  placements: { ...ALL, disks: ALL, candidates: { __args: { first: 10 }, ...ALL, terms: ALL } },
};

function Capacity(input: { clusterId: string; workload: WorkloadInput }) {
  const query = useRead(
    { capacity: { __args: { input }, summary: true } },
    { wait: LONG_WAIT, everyMs: REFRESH_MS },
  );
  return (
    <Panel title="Room for more">
      <Loaded query={query} rows={1}>
        {({ summary }) => summary}
      </Loaded>
    </Panel>
  );
}

interface Props {
  clusterId: string;
  workload: WorkloadInput;
  strategy: StrategyInput | undefined;
  /** The form has changed since this was asked. */
  isOutdated: boolean;
}

/** The last ranking stays until the next is in, so that a slider does not make the page jump. It is marked as old. */
export function Answer({ clusterId, workload, strategy, isOutdated }: Props) {
  const input = { clusterId, workloads: [workload], strategy };
  const preview = useRead(
    { preview: { __args: { input }, ...PREVIEW } },
    { placeholderData: keepPreviousData, everyMs: REFRESH_MS },
  );
  const isOld = isOutdated || preview.isPlaceholderData;
  const outcome = preview.data?.outcome;
  const status =
    outcome === 'DECIDED' ? <Tag tone="good">It fits</Tag> : outcome && <Status of={outcome} />;
  const waiting = (
    <Tag tone="busy" icon={Hourglass}>
      Working it out
    </Tag>
  );
  return (
    <Stack>
      <Panel title="Ranking" actions={isOld ? waiting : status}>
        <Stack gap="sm" className="answer" aria-busy={isOld}>
          <Loaded query={preview} rows={8}>
            {({ summary, placements: [placement], nearestMiss, failedStrategy }) => (
              <>
                <div role="status">{summary}</div>
                <FailedStrategy failedStrategy={failedStrategy} />
                <NearestMiss nearestMiss={nearestMiss} />
                {placement && <Ranking placement={placement} />}
              </>
            )}
          </Loaded>
        </Stack>
      </Panel>
      <Stack className="answer" aria-busy={isOld}>
        {outcome === 'DECIDED' && <Capacity clusterId={clusterId} workload={workload} />}
        {preview.data && <Rejections rejections={preview.data.rejections} />}
      </Stack>
    </Stack>
  );
}
