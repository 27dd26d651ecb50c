import { Group, Stack } from '@mantine/core';
import { Snowflake } from 'lucide-react';
import type { Cluster, Cooldown } from '../api/clusters';
import { compact, cores, hourly, mib, number, plural } from '../format';
import { DataTable } from '../ui/data-table';
import { Hint, Panel, Subheading } from '../ui/page';
import { Tag } from '../ui/status';
import { Countdown } from '../ui/time';

type Pool = Cluster['pools'][number];

/** What a flavor has of a resource whose size its backend does not state. */
const UNSTATED = 1e14;

export function sizeOf(of: Cluster['pending'][number] | Pool['flavors'][number]) {
  const extra = Object.entries(of.extra)
    .filter(([, amount]) => amount < UNSTATED)
    .map(([name, amount]) => `${compact(amount)} ${name}`);
  return (
    <>
      {cores(of.cpuCores)}, {mib(of.memoryMiB)}
      <Hint>{extra.join(', ')}</Hint>
    </>
  );
}

function Cooling({ cooldown }: { cooldown: Cooldown }) {
  return (
    <Tag tone="busy" icon={Snowflake}>
      Cooling down, <Countdown until={cooldown.until} />
    </Tag>
  );
}

function PoolSection({ pool, cooldowns }: { pool: Pool; cooldowns: Cooldown[] }) {
  const own = cooldowns.find(({ flavorId }) => flavorId === null);
  const availability = ({ id, zone, unavailable, size, maxNodes }: Pool['flavors'][number]) => {
    const cooldown = cooldowns.find((one) => one.flavorId === id && one.zone === zone);
    if (cooldown) return <Cooling cooldown={cooldown} />;
    if (unavailable !== null) {
      return (
        <>
          <Tag tone="bad">Unavailable</Tag> {unavailable}
        </>
      );
    }
    const full = size >= (maxNodes ?? Infinity) || pool.size >= (pool.maxNodes ?? Infinity);
    return full ? <Tag tone="warn">At the limit</Tag> : <Tag tone="good">Available</Tag>;
  };
  return (
    <Stack gap={4} className="short-list">
      <Group gap="sm">
        <Subheading>{pool.id}</Subheading>
        <Hint>
          {plural(pool.size, 'node')}, {number(pool.readyNodes)} ready · minimum {pool.minNodes} ·{' '}
          {pool.maxNodes === null ? 'no maximum' : `maximum ${pool.maxNodes}`} · priority{' '}
          {pool.priority}
        </Hint>
        {own && <Cooling cooldown={own} />}
      </Group>
      {pool.flavors.length > 0 && (
        <DataTable
          label={`Flavors of ${pool.id}`}
          rows={pool.flavors}
          columns={[
            { title: 'Flavor', width: '13%', cell: ({ id }) => id },
            { title: 'Zone', width: '15%', cell: ({ zone }) => zone ?? 'Any' },
            { title: 'Usable per node', width: '20%', cell: sizeOf },
            {
              title: 'Price',
              width: '13%',
              cell: ({ price }) => (price === null ? <Hint>Not known</Hint> : hourly(price)),
            },
            { title: 'Priority', width: '8%', numeric: true, cell: ({ priority }) => priority },
            {
              title: 'Nodes',
              width: '8%',
              numeric: true,
              cell: ({ size, maxNodes }) => (maxNodes === null ? size : `${size} of ${maxNodes}`),
            },
            { title: 'Availability', cell: availability },
          ]}
        />
      )}
    </Stack>
  );
}

export function PoolsPanel({ cluster }: { cluster: Cluster }) {
  return (
    <Panel title="Pools and flavors">
      {cluster.pools.map((pool) => (
        <PoolSection
          key={pool.id}
          pool={pool}
          cooldowns={cluster.cooldowns.filter(({ poolId }) => poolId === pool.id)}
        />
      ))}
    </Panel>
  );
}
