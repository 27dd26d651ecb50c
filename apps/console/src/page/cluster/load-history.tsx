import { NativeSelect, Stack } from '@mantine/core';
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { ALL, useRead } from '../api/queries';
import { dateTime, percent } from '../format';
import { AXIS, TOOLTIP } from '../ui/chart';
import { Hint, Panel, Subheading } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { oneOf, useSearch } from '../ui/use-search';
import { withGaps, type Point } from './load-series';

const SPANS = {
  DAY: { label: 'Last 24 hours', step: '5 minutes', ticks: { timeStyle: 'short' } },
  WEEK: { label: 'Last 7 days', step: 'hour', ticks: { weekday: 'short', hour: 'numeric' } },
  QUARTER: {
    label: 'Last 90 days',
    step: 'day',
    ticks: { month: 'short', day: 'numeric', timeZone: 'UTC' },
  },
} as const;

type Span = keyof typeof SPANS;

interface ChartProps {
  title: string;
  points: Point[];
  span: Span;
  keys: [all: string, busiest: string];
}

function LoadChart({ title, points, span, keys: [all, busiest] }: ChartProps) {
  const ticks = new Intl.DateTimeFormat(undefined, SPANS[span].ticks);
  const line = {
    strokeWidth: 2,
    dot: points.length < 30 && { r: 2, strokeDasharray: '0' },
    isAnimationActive: false,
  };
  return (
    <Stack gap={4} miw={0}>
      <Subheading>{title}</Subheading>
      <LineChart
        responsive
        width="100%"
        height={200}
        data={points}
        aria-label={`${title} load over time`}
      >
        <CartesianGrid stroke="var(--line)" vertical={false} />
        <XAxis
          {...AXIS}
          dataKey="time"
          type="number"
          domain={['dataMin', 'dataMax']}
          ticks={points.map(({ time }) => time)}
          minTickGap={40}
          padding={{ left: 12, right: 12 }}
          tickFormatter={(time: number) => ticks.format(time)}
        />
        <YAxis {...AXIS} width={44} domain={[0, 1]} tickFormatter={percent} />
        <Tooltip
          {...TOOLTIP}
          labelFormatter={(time) => dateTime(Number(time))}
          formatter={(share) => percent(Number(share))}
        />
        <Legend iconType="plainline" labelStyle={{ color: 'var(--muted)' }} />
        <Line {...line} dataKey={all} name="All nodes" stroke="var(--series-0)" />
        <Line
          {...line}
          dataKey={busiest}
          name="Busiest node"
          stroke="var(--series-1)"
          strokeDasharray="5 3"
        />
      </LineChart>
    </Stack>
  );
}

export function LoadHistoryPanel({ clusterId }: { clusterId: string }) {
  const [search, update] = useSearch();
  const span = oneOf(['DAY', 'WEEK', 'QUARTER'], search.get('span'));
  const query = useRead(
    { loadHistory: { __args: { clusterId, span }, ...ALL } },
    { everyMs: 60_000 },
  );
  return (
    <Panel
      title="Load over time"
      hint={`The peak of each ${SPANS[span].step}, as measured`}
      actions={
        <NativeSelect
          size="xs"
          aria-label="Period"
          data={Object.entries(SPANS).map(([value, { label }]) => ({ value, label }))}
          value={span}
          onChange={({ target }) => update({ span: target.value })}
        />
      }
    >
      <Loaded
        query={query}
        rows={6}
        empty={<Empty title="Berth has read no load in this period" />}
      >
        {(samples) => {
          const points = withGaps(samples.map((one) => ({ ...one, time: Date.parse(one.at) })));
          return (
            <>
              <div className="columns">
                <LoadChart title="CPU" points={points} span={span} keys={['cpu', 'nodeCpu']} />
                <LoadChart
                  title="Memory"
                  points={points}
                  span={span}
                  keys={['memory', 'nodeMemory']}
                />
              </div>
              {samples.length === 1 && (
                <Hint>
                  There is one sample so far. The lines grow as Berth goes on reading the cluster.
                </Hint>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
