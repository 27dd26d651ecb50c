import type { StrategyInput } from '@berth/client';
import { Group, NativeSelect, NumberInput } from '@mantine/core';
import { useState } from 'react';
import { berth } from '../api/session';
import { plural } from '../format';
import { StrategyPicker } from '../strategy/strategy-picker';
import { PlanForm, type PlanFormProps } from './plan-form';

const COUNT = { min: 1, allowDecimal: false, required: true, withAsterisk: false };

const FIT_CHOICES = [
  { value: '', label: 'As the policy says' },
  { value: 'true', label: 'Must fit on the nodes that stay' },
  { value: 'false', label: 'Need not fit' },
];

export function ScaleInForm({ cluster, close }: PlanFormProps) {
  const [strategy, setStrategy] = useState<StrategyInput>();
  const [count, setCount] = useState<number | string>(1);
  const [poolId, setPoolId] = useState('');
  const [fit, setFit] = useState('');
  const input = {
    clusterId: cluster.id,
    count: Number(count),
    poolId: poolId || undefined,
    requireFit: fit ? fit === 'true' : undefined,
    strategy,
  };
  const plan = async () =>
    (await berth().mutate({ scaleIn: { __args: { input }, id: true } })).scaleIn;
  return (
    <PlanForm plan={plan} close={close}>
      <Group grow>
        <NumberInput
          {...COUNT}
          data-autofocus
          label="Nodes to remove"
          value={count}
          onChange={setCount}
        />
        <NativeSelect
          label="Pool"
          data={[{ value: '', label: 'Any' }, ...cluster.pools.map(({ id }) => id)]}
          value={poolId}
          onChange={(event) => setPoolId(event.target.value)}
        />
      </Group>
      <NativeSelect
        label="Their work"
        data={FIT_CHOICES}
        value={fit}
        onChange={(event) => setFit(event.target.value)}
      />
      <StrategyPicker kind="SCALE_IN" value={strategy} onChange={setStrategy} />
    </PlanForm>
  );
}

export function ScaleOutForm({ cluster, close }: PlanFormProps) {
  const [strategy, setStrategy] = useState<StrategyInput>();
  const [count, setCount] = useState<number | string>(1);
  const [choice, setChoice] = useState('');
  const flavors = cluster.pools.flatMap((pool) =>
    pool.flavors.map(({ id, zone }) => ({
      value: JSON.stringify([pool.id, id, zone]),
      label: `${id}${zone ? ` in ${zone}` : ''}, for pool ${pool.id}`,
      order: { poolId: pool.id, flavorId: id, zone, count: Number(count) },
    })),
  );
  const manual = flavors.find(({ value }) => value === choice)?.order;
  const input = { clusterId: cluster.id, ...(manual ? { manual } : { strategy }) };
  const plan = async () =>
    (await berth().mutate({ scaleOut: { __args: { input }, id: true } })).scaleOut;
  return (
    <PlanForm plan={plan} close={close}>
      <NativeSelect
        data-autofocus
        label="What to order"
        data={[
          { value: '', label: `Nodes for ${plural(cluster.pending.length, 'pending workload')}` },
          ...flavors.map(({ value, label }) => ({ value, label })),
        ]}
        value={choice}
        onChange={(event) => setChoice(event.target.value)}
      />
      {manual ? (
        <NumberInput
          {...COUNT}
          label="Nodes to add"
          description="An order by name keeps to limits, ignores cooldowns and has no fallback."
          value={count}
          onChange={setCount}
        />
      ) : (
        <StrategyPicker kind="SCALE_OUT" value={strategy} onChange={setStrategy} />
      )}
    </PlanForm>
  );
}
