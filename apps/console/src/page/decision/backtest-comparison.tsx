import type { BacktestFigures, BacktestSample } from '@berth/client';
import { Group, NativeSelect, Stack } from '@mantine/core';
import { useState } from 'react';
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { dateTime, number, percent, score, words } from '../format';
import { AXIS, TOOLTIP } from '../ui/chart';
import { DataTable } from '../ui/data-table';

type Figures = Omit<BacktestFigures, '__typename' | 'plans'>;
type Sample = Omit<BacktestSample, '__typename'>;
type Point = { at: string; actual: Sample; other: Sample };
type Format = (value: number) => string;

const FIGURES: [keyof Figures, Format][] = [
  ['placed', number],
  ['refused', number],
  ['failed', number],
  ['meanImbalance', score],
  ['peakImbalance', score],
  ['finalImbalance', score],
  ['peakCpu', percent],
  ['peakMemory', percent],
  ['peakNodesUsed', number],
  ['finalNodesUsed', number],
];

const SAMPLES: Record<keyof Sample, Format> = {
  imbalance: score,
  peakCpu: percent,
  peakMemory: percent,
  nodesUsed: number,
};

function difference(change: number, format: Format): string {
  const size = format(Math.abs(change));
  return size === format(0) ? 'Same' : `${change > 0 ? '+' : '−'}${size}`;
}

export function BacktestTable({ actual, other }: Record<'actual' | 'other', Figures>) {
  return (
    <DataTable
      label="Backtest comparison"
      rows={FIGURES}
      columns={[
        { title: 'Figure', cell: ([key]) => words(key) },
        { title: 'Actual', numeric: true, cell: ([key, format]) => format(actual[key]) },
        { title: 'Backtest', numeric: true, cell: ([key, format]) => format(other[key]) },
        {
          title: 'Change',
          numeric: true,
          cell: ([key, format]) => difference(other[key] - actual[key], format),
        },
      ]}
    />
  );
}

export function BacktestChart({ series }: { series: Point[] }) {
  const [figure, setFigure] = useState<keyof Sample>('imbalance');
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
          onChange={({ target }) => setFigure(target.value as keyof Sample)}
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
