import type { StrategyInput } from '@berth/client';
import { Group, MultiSelect, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { berth } from '../api/session';
import { nodeName } from '../format';
import { StrategyPicker } from '../strategy/strategy-picker';
import { given, PlanForm, type PlanFormProps } from './plan-form';

const FROM_POLICY = { placeholder: "The policy's", min: 0, hideControls: true };

export function RebalanceForm({ cluster, close }: PlanFormProps) {
  const [strategy, setStrategy] = useState<StrategyInput>();
  const [moves, setMoves] = useState<number | string>('');
  const [threshold, setThreshold] = useState<number | string>('');
  const input = {
    clusterId: cluster.id,
    strategy,
    maxMigrations: given(moves),
    threshold: given(threshold),
  };
  const plan = async () =>
    (await berth().mutate({ rebalance: { __args: { input }, id: true } })).rebalance;
  return (
    <PlanForm plan={plan} close={close}>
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
      <StrategyPicker kind="REBALANCE" value={strategy} onChange={setStrategy} />
    </PlanForm>
  );
}

export function EvacuateForm({ cluster, nodeId, close }: PlanFormProps & { nodeId?: string }) {
  const [strategy, setStrategy] = useState<StrategyInput>();
  const [nodeIds, setNodeIds] = useState(nodeId ? [nodeId] : []);
  const input = { clusterId: cluster.id, nodeIds, strategy };
  const plan = async () =>
    (await berth().mutate({ evacuate: { __args: { input }, id: true } })).evacuate;
  return (
    <PlanForm plan={plan} close={close} disabled={nodeIds.length === 0}>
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
      <StrategyPicker kind="EVACUATE" value={strategy} onChange={setStrategy} />
    </PlanForm>
  );
}
