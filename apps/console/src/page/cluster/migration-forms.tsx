import type { StrategyInput } from '@berth/client';
import { Group, MultiSelect, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { berth } from '../api/session';
import { nodeName } from '../format';
import { PlanForm, type PlanFormProps } from './plan-form';

const FROM_POLICY = { placeholder: "The policy's", min: 0, hideControls: true };

/** A number field that is left empty leaves the choice to the policy. */
const given = (value: number | string) => (value === '' ? undefined : Number(value));

export function RebalanceForm({ cluster }: PlanFormProps) {
  const [moves, setMoves] = useState<number | string>('');
  const [threshold, setThreshold] = useState<number | string>('');
  const input = { clusterId: cluster.id, maxMigrations: given(moves), threshold: given(threshold) };
  const plan = (strategy?: StrategyInput) =>
    berth().mutate({ rebalance: { __args: { input: { ...input, strategy } }, id: true } });
  return (
    <PlanForm kind="REBALANCE" plan={plan}>
      <Group grow>
        <NumberInput
          {...FROM_POLICY}
          data-autofocus
          label="Most moves"
          allowDecimal={false}
          value={moves}
          onChange={setMoves}
        />
        <NumberInput
          {...FROM_POLICY}
          label="Only above an imbalance of"
          max={1}
          value={threshold}
          onChange={setThreshold}
        />
      </Group>
    </PlanForm>
  );
}

export function EvacuateForm({ cluster, nodeId }: PlanFormProps & { nodeId?: string }) {
  const [nodeIds, setNodeIds] = useState(nodeId ? [nodeId] : []);
  const input = { clusterId: cluster.id, nodeIds };
  const plan = (strategy?: StrategyInput) =>
    berth().mutate({ evacuate: { __args: { input: { ...input, strategy } }, id: true } });
  return (
    <PlanForm kind="EVACUATE" plan={plan} disabled={nodeIds.length === 0}>
      <MultiSelect
        label="Nodes to empty"
        description="Everything on them moves, stopped workloads included."
        searchable
        limit={50}
        nothingFoundMessage="No node matches"
        data={cluster.nodes.map(({ id, labels }) => ({ value: id, label: nodeName(id, labels) }))}
        value={nodeIds}
        onChange={setNodeIds}
      />
    </PlanForm>
  );
}
