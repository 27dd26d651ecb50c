// A picture sets the state before a plan against what was planned, or against the present.
import { Group, SegmentedControl, Stack } from '@mantine/core';
import type { Plan } from '../../api/decisions';
import { usePresent } from '../../api/plan-context';
import { percent } from '../../format';
import { Bar } from '../../ui/meter';
import { ErrorNotice } from '../../ui/states';
import { Ago } from '../../ui/time';
import { oneOf, useSearch } from '../../ui/use-search';
import { isGoingOn, type Standing } from '../standing';

export interface PictureProps<Of extends Plan> {
  plan: Of;
  standing: Standing;
}

export const ROWS_PER_PAGE = 12;

const CHOICES = [
  { value: 'planned', label: 'As planned' },
  { value: 'now', label: 'Now' },
];

/** Once a plan has ended it shows the present, since the promise may not have been kept. */
export function useComparison({ plan, standing }: PictureProps<Plan>) {
  const [search, update] = useSearch();
  const mayChoose = standing !== 'NOT_EXECUTED' && standing !== plan.outcome;
  const chosen = oneOf(
    isGoingOn(standing) ? ['planned', 'now'] : ['now', 'planned'],
    search.get('after'),
  );
  const isNow = mayChoose && chosen === 'now';
  const { data, error } = usePresent(plan.clusterId, isNow);
  const present = data ?? undefined;
  return {
    isNow,
    present,
    failure: isNow && <ErrorNotice error={error} />,
    panel: {
      title: isNow ? 'Before and now' : 'Before and after',
      hint: isNow ? (
        <>
          Grey is before the plan, and blue is as measured{' '}
          {present?.observedAt ? <Ago at={present.observedAt} /> : 'now'}
        </>
      ) : (
        'Grey is before the plan, and blue is what it expects after every move'
      ),
      actions: mayChoose && (
        <SegmentedControl
          size="xs"
          aria-label="Compare with"
          data={CHOICES}
          value={chosen}
          onChange={(after) => update({ after })}
        />
      ),
    },
  };
}

export const shareOf = (used: number | null = null, total: number | null = null) =>
  used !== null && total ? used / total : null;

export function Shift({
  before,
  after,
  limit,
}: {
  before: number;
  after: number | null;
  limit?: number;
}) {
  return (
    <Group gap="2px 12px" className="shift">
      <span>
        {percent(before)} → <strong>{percent(after)}</strong>
      </span>
      <Stack gap={2} flex="1 1 70px" pos="relative">
        <Bar used={before} className="before" />
        <Bar used={after ?? 0} />
        {limit !== undefined && <span className="limit" style={{ left: `${limit * 100}%` }} />}
      </Stack>
    </Group>
  );
}

/** Whether the address asks for the rows that the plan leaves alone too. A short list has them all. */
export function useAllRows(total: number, touched: number) {
  const [search, update] = useSearch();
  const isFixed = total <= ROWS_PER_PAGE || touched === 0 || touched === total;
  const checked = search.get('rows') === 'all';
  const onChange = () => update({ rows: checked ? undefined : 'all', rowsPage: undefined });
  return { all: isFixed || checked, checkbox: !isFixed && { size: 'xs', checked, onChange } };
}
