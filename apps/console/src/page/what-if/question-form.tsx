import type { StrategyInput } from '@berth/client';
import { Group } from '@mantine/core';
import type { useClusterList } from '../api/clusters';
import { useRead } from '../api/queries';
import { strategyOf, writtenAs } from '../strategy/address';
import { StrategyPicker } from '../strategy/strategy-picker';
import { Choice, optionsOf } from '../ui/choice';
import { NumberField } from '../ui/number-field';
import { Panel } from '../ui/page';
import type { Question } from './question';

export type Clusters = NonNullable<ReturnType<typeof useClusterList>['data']>;

const SIZES = { cpu: 'CPU cores', memory: 'Memory, GiB', disk: 'Disk, GiB' } as const;

/** Only an answer that named no strategy tells what the policy's is, with its options' defaults. */
function usePolicyStrategy(clusterId: string): StrategyInput | undefined {
  const input = { clusterId, workloads: [{ name: 'what-if', cpuCores: 1, memoryMiB: 1 }] };
  const failedStrategy = { name: true, options: true } as const;
  const { data } = useRead({
    preview: { __args: { input }, strategy: true, options: true, failedStrategy },
  });
  return data && (data.failedStrategy ?? { name: data.strategy, options: data.options });
}

interface Props {
  clusters: Clusters;
  typed: Question;
  change: (changes: Partial<Question>) => void;
}

export function QuestionForm({ clusters, typed, change }: Props) {
  const templates = clusters.find(({ id }) => id === typed.cluster)?.templates ?? [];
  return (
    <Panel title="The workload">
      <Choice
        label="Cluster"
        options={clusters.map(({ id }) => id)}
        value={typed.cluster}
        onChange={(cluster) => change({ cluster, template: '' })}
      />
      <Group grow gap="xs" align="flex-start">
        {(['cpu', 'memory', 'disk'] as const).map((key) => (
          <NumberField
            key={key}
            label={SIZES[key]}
            min={0}
            placeholder={key === 'disk' ? 'None' : undefined}
            value={typed[key]}
            onChange={(size) => change({ [key]: size })}
          />
        ))}
      </Group>
      <Group grow gap="xs">
        <Choice
          label="Kind"
          options={optionsOf({ VM: 'VM', CONTAINER: 'Container' })}
          value={typed.kind === 'CONTAINER' ? typed.kind : 'VM'}
          onChange={(kind) => change({ kind })}
        />
        <Choice
          label="Template"
          none="None"
          options={[...new Set(templates.map(({ id, name }) => name ?? id))]}
          value={typed.template}
          onChange={(template) => change({ template })}
        />
      </Group>
      <StrategyPicker
        kind="PLACE"
        usual={usePolicyStrategy(typed.cluster)}
        value={strategyOf(typed)}
        onChange={(strategy) => change(writtenAs(strategy))}
      />
    </Panel>
  );
}
