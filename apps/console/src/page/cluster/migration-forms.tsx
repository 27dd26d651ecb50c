import type { StrategyInput } from '@berth/client';
import { Group, MultiSelect, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { berth } from '../api/session';
import { numberIn, type Typed } from '../ui/form';
import { PlanForm, type PlanFormProps } from './plan-form';

/** A number field that is left empty leaves the choice to the policy. */
const FROM_POLICY = { placeholder: "The policy's", min: 0, hideControls: true };

export function RebalanceForm({ cluster }: PlanFormProps) {
  function plan(strategy: StrategyInput | undefined, typed: Typed) {
    const [maxMigrations, threshold] = [typed.moves, typed.threshold].map(numberIn);
    const input = { clusterId: cluster.id, maxMigrations, threshold, strategy };
    return berth().mutate({ rebalance: { __args: { input }, id: true } });
  }
  return (
    <PlanForm kind="REBALANCE" plan={plan}>
      <Group grow>
        <NumberInput
          {...FROM_POLICY}
          data-autofocus
          name="moves"
          label="Most moves"
          allowDecimal={false}
        />
        <NumberInput {...FROM_POLICY} name="threshold" label="Only above an imbalance of" max={1} />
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
        data={cluster.nodes.map(({ id, name }) => ({ value: id, label: name }))}
        value={nodeIds}
        onChange={setNodeIds}
      />
    </PlanForm>
  );
}
