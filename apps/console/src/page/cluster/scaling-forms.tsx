import type { StrategyInput } from '@berth/client';
import { Group, NativeSelect, NumberInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { berth } from '../api/session';
import { plural } from '../format';
import type { Typed } from '../ui/form';
import { PlanForm, type PlanFormProps } from './plan-form';

const COUNT = { min: 1, allowDecimal: false, required: true, withAsterisk: false };

const FIT_CHOICES = [
  { value: '', label: 'As the policy says' },
  { value: 'true', label: 'Must fit on the nodes that stay' },
  { value: 'false', label: 'Need not fit' },
];

export function ScaleInForm({ cluster }: PlanFormProps) {
  const pools = [{ value: '', label: 'Any' }, ...cluster.pools.map(({ id }) => id)];
  function plan(strategy: StrategyInput | undefined, { count, pool, fit }: Typed) {
    const [poolId, requireFit] = [pool || undefined, fit ? fit === 'true' : undefined];
    const input = { clusterId: cluster.id, count: Number(count), poolId, requireFit, strategy };
    return berth().mutate({ scaleIn: { __args: { input }, id: true } });
  }
  return (
    <PlanForm kind="SCALE_IN" plan={plan}>
      <Group grow>
        <NumberInput
          {...COUNT}
          data-autofocus
          name="count"
          label="Nodes to remove"
          defaultValue={1}
        />
        <NativeSelect name="pool" label="Pool" data={pools} />
      </Group>
      <NativeSelect name="fit" label="Their work" data={FIT_CHOICES} />
    </PlanForm>
  );
}

export function ScaleOutForm({ cluster }: PlanFormProps) {
  const [count, setCount] = useState<number | string>(1);
  const [choice, setChoice] = useInputState('');
  const flavors = cluster.pools.flatMap((pool) =>
    pool.flavors.map(({ id, zone }) => ({
      value: JSON.stringify([pool.id, id, zone]),
      label: `${id}${zone ? ` in ${zone}` : ''}, for pool ${pool.id}`,
      order: { poolId: pool.id, flavorId: id, zone, count: Number(count) },
    })),
  );
  const manual = flavors.find(({ value }) => value === choice)?.order;
  const input = { clusterId: cluster.id, manual };
  const plan = (strategy?: StrategyInput) =>
    berth().mutate({ scaleOut: { __args: { input: { ...input, strategy } }, id: true } });
  return (
    <PlanForm kind={manual ? undefined : 'SCALE_OUT'} plan={plan}>
      <NativeSelect
        data-autofocus
        label="What to order"
        data={[
          { value: '', label: `Nodes for ${plural(cluster.pending.length, 'pending workload')}` },
          ...flavors.map(({ value, label }) => ({ value, label })),
        ]}
        value={choice}
        onChange={setChoice}
      />
      {manual && (
        <NumberInput
          {...COUNT}
          label="Nodes to add"
          description="An order by name keeps to limits, ignores cooldowns and has no fallback."
          value={count}
          onChange={setCount}
        />
      )}
    </PlanForm>
  );
}
