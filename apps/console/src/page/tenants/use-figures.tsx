import { Stack } from '@mantine/core';
import type { ResourceUse, Tenant } from '../api/tenants';
import type { Column } from '../ui/data-table';
import { Bar } from '../ui/meter';
import { Tag } from '../ui/status';
import { describeUse, labelOf, shareOf, tightestOf } from './quotas';

const NEARLY_FULL = 0.9;

export function Use({ use }: { use: ResourceUse }) {
  const share = shareOf(use);
  return (
    <Stack gap={3}>
      {describeUse(use)}
      {share !== null && <Bar used={Math.min(1, share)} />}
    </Stack>
  );
}

export function columnsOfUse<Row>(
  resources: readonly string[],
  usesOf: (row: Row) => readonly ResourceUse[],
) {
  return resources.map((resource): Column<Row> => ({
    title: labelOf(resource),
    cell(row) {
      const use = usesOf(row).find((one) => one.resource === resource);
      return use && <Use use={use} />;
    },
  }));
}

export function Standing({ tenant }: { tenant: Tenant }) {
  const share = tightestOf(tenant)?.share;
  if (share === undefined) return <Tag tone="plain">No quota</Tag>;
  if (share >= 1) return <Tag tone="bad">{share > 1 ? 'Over quota' : 'At its quota'}</Tag>;
  return share >= NEARLY_FULL ? (
    <Tag tone="warn">Near its quota</Tag>
  ) : (
    <Tag tone="good">Within quota</Tag>
  );
}

/** Such as "Memory in fra1: 60 GiB of 64 GiB". */
export function describeTightest(tenant: Tenant): string | undefined {
  const tightest = tightestOf(tenant);
  if (!tightest) return undefined;
  const { use, clusterId } = tightest;
  return `${labelOf(use.resource)}${clusterId === null ? '' : ` in ${clusterId}`}: ${describeUse(use)}`;
}
