import type { BacktestSample } from '@berth/client';
import { Group, NativeSelect, Stack } from '@mantine/core';
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { dateTime, number, percent, score, words } from '../format';
import { AXIS, TOOLTIP } from '../ui/chart';
import { oneOf, useSearch } from '../ui/use-search';

type Sample = Omit<BacktestSample, '__typename'>;
type Point = { at: string; actual: Sample; other: Sample };
type Format = (value: number) => string;

const SAMPLES: Record<keyof Sample, Format> = {
  imbalance: score,
  peakCpu: percent,
  peakMemory: percent,
  nodesUsed: number,
};

export function BacktestChart({ series }: { series: Point[] }) {
  const [search, update] = useSearch();
  const figure = oneOf(['imbalance', 'peakCpu', 'peakMemory', 'nodesUsed'], search.get('figure'));
  const format = SAMPLES[figure];
  const line = { strokeWidth: 2, dot: series.length < 2, isAnimationActive: false };
  return (
    <Stack gap="xs">
      <Group justify="flex-end">
        <NativeSelect
          size="xs"
          aria-label="Figure to chart"
          data={Object.keys(SAMPLES).map((value) => ({ value, label: words(value) }))}
          value={figure}
          onChange={({ target }) => update({ figure: target.value })}
        />
      </Group>
      <LineChart
        responsive
        width="100%"
        height={300}
        data={series}
        aria-label={`${words(figure)} after each request`}
      >
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis {...AXIS} dataKey="at" tickFormatter={dateTime} minTickGap={40} />
        <YAxis
          {...AXIS}
          width="auto"
          tickFormatter={format}
          allowDecimals={figure !== 'nodesUsed'}
        />
        <Tooltip
          {...TOOLTIP}
          formatter={(value) => format(Number(value))}
          labelFormatter={(at) => dateTime(at as string)}
        />
        <Legend iconType="plainline" labelStyle={{ color: 'var(--muted)' }} />
        <Line
          {...line}
          name="Actual"
          stroke="var(--series-0)"
          dataKey={({ actual }: Point) => actual[figure]}
        />
        <Line
          {...line}
          name="Backtest"
          stroke="var(--series-1)"
          strokeDasharray="6 4"
          dataKey={({ other }: Point) => other[figure]}
        />
      </LineChart>
    </Stack>
  );
}
