import type { PlaceInput, StrategyInput, WorkloadInput } from '@berth/client';
import { Group, NativeSelect, NumberInput, Stack } from '@mantine/core';
import { useDebouncedValue, useDidUpdate } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useClusterList } from '../api/clusters';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { NoClusters } from '../cluster/health';
import { FailedStrategy } from '../decision/heading';
import { NearestMiss } from '../decision/placements';
import { Ranking } from '../decision/ranking';
import { Rejections } from '../decision/rejections';
import { StrategyPicker } from '../strategy/strategy-picker';
import { Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { Status } from '../ui/status';
import { useSearch } from '../ui/use-search';
import { questionIn, strategyOf, workloadOf, type Question } from './question';

const SIZES = { cpu: 'CPU cores', memory: 'Memory, GiB', disk: 'Disk, GiB' } as const;

function usePreview(input: PlaceInput | undefined) {
  const candidates = { __args: { first: 10 }, ...ALL, terms: ALL };
  const fields = {
    ...ALL,
    rejections: ALL,
    nearestMiss: ALL,
    failedStrategy: ALL,
    placements: { ...ALL, disks: ALL, candidates },
  };
  return useRead(
    { preview: { __args: { input: input! }, ...fields } },
    { enabled: input !== undefined, placeholderData: keepPreviousData, everyMs: 10_000 },
  );
}

function Capacity(input: { clusterId: string; workload: WorkloadInput }) {
  const query = useRead(
    { capacity: { __args: { input }, summary: true } },
    { wait: LONG_WAIT, placeholderData: keepPreviousData },
  );
  return (
    <Panel title="Room for more">
      <Loaded query={query} rows={1}>
        {({ summary }) => summary}
      </Loaded>
    </Panel>
  );
}

function WhatIf({
  clusters,
}: {
  clusters: NonNullable<ReturnType<typeof useClusterList>['data']>;
}) {
  const [search, update] = useSearch();
  const [typed, setTyped] = useState(() => {
    const question = questionIn(search);
    const usable = clusters.find(({ stale }) => !stale) ?? clusters[0]!;
    return { ...question, cluster: question.cluster || usable.id };
  });
  const change = (changes: Partial<Question>) => setTyped((old) => ({ ...old, ...changes }));
  const [asked] = useDebouncedValue(typed, 120);
  useDidUpdate(() => update(asked), [asked]);

  const workload = workloadOf(asked);
  const preview = usePreview(
    workload && { clusterId: asked.cluster, workloads: [workload], strategy: strategyOf(asked) },
  );
  // Only an answer that named no strategy tells what the policy's is.
  const [usual, setUsual] = useState<StrategyInput>();
  const answer = preview.isPlaceholderData || asked.strategy ? undefined : preview.data;
  const first =
    answer && (answer.failedStrategy ?? { name: answer.strategy, options: answer.options });
  if (first && first.options !== usual?.options)
    setUsual({ name: first.name, options: first.options });

  const templates = clusters.find(({ id }) => id === typed.cluster)?.templates ?? [];
  return (
    <div className="split side-left">
      <Panel title="The workload">
        <NativeSelect
          label="Cluster"
          data={[...new Set([...clusters.map(({ id }) => id), typed.cluster])]}
          value={typed.cluster}
          onChange={({ target }) => change({ cluster: target.value, template: '' })}
        />
        <Group grow gap="xs">
          {(['cpu', 'memory', 'disk'] as const).map((key) => (
            <NumberInput
              key={key}
              label={SIZES[key]}
              min={0}
              allowNegative={false}
              hideControls
              value={typed[key]}
              onChange={(value) => change({ [key]: String(value) })}
            />
          ))}
        </Group>
        <Group grow gap="xs">
          <NativeSelect
            label="Kind"
            data={['VM', { value: 'CONTAINER', label: 'Container' }]}
            value={typed.kind}
            onChange={({ target }) => change({ kind: target.value })}
          />
          <NativeSelect
            label="Template"
            data={[
              { value: '', label: 'None' },
              ...new Set(templates.map(({ id, name }) => name ?? id)),
            ]}
            value={typed.template}
            onChange={({ target }) => change({ template: target.value })}
          />
        </Group>
        <StrategyPicker
          kind="PLACE"
          usual={usual}
          value={strategyOf(typed)}
          onChange={(to) =>
            change({ strategy: to?.name ?? '', options: JSON.stringify(to?.options) ?? '' })
          }
        />
      </Panel>
      <Stack>
        <Panel
          title="Ranking"
          actions={workload && preview.data && <Status of={preview.data.outcome} />}
        >
          {workload ? (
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
          ) : (
            <Empty title="Type a size">CPU and memory must both be above zero.</Empty>
          )}
        </Panel>
        {workload && preview.data && (
          <>
            <Rejections rejections={preview.data.rejections} />
            <Capacity clusterId={asked.cluster} workload={workload} />
          </>
        )}
      </Stack>
    </div>
  );
}

export function WhatIfPage() {
  return (
    <Page
      title="What-if"
      lead="Where a workload would go now. Nothing is held, and nothing is stored."
    >
      <Loaded query={useClusterList()} rows={8} empty={<NoClusters />}>
        {(clusters) => <WhatIf clusters={clusters} />}
      </Loaded>
    </Page>
  );
}
