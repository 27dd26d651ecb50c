import { Area, AreaChart, CartesianGrid, ResponsiveContainer, XAxis, YAxis } from 'recharts';
import { number, percent } from '../../format';
import { AXIS } from '../../ui/chart';
import { Hint } from '../../ui/page';

const descending = (loads: readonly number[]) => loads.toSorted((a, b) => b - a);

/** The whole of a large cluster at a glance. The flatter the line, the more even the load. */
export function LoadProfile(props: { before: readonly number[]; after: readonly number[] }) {
  const [before, after] = [descending(props.before), descending(props.after)];
  const points = before.map((load, at) => ({ rank: at + 1, before: load, after: after[at] }));
  const area = {
    type: 'stepAfter',
    isAnimationActive: false,
    activeDot: false,
    strokeWidth: 2,
  } as const;
  return (
    <figure className="load-profile">
      <div aria-hidden>
        <ResponsiveContainer height={150}>
          <AreaChart data={points} accessibilityLayer={false} margin={{ top: 8, right: 16 }}>
            <CartesianGrid stroke="var(--line)" vertical={false} />
            <XAxis
              {...AXIS}
              dataKey="rank"
              type="number"
              domain={[1, 'dataMax']}
              allowDecimals={false}
              height={20}
            />
            <YAxis {...AXIS} tickFormatter={percent} width={44} />
            <Area
              {...area}
              dataKey="before"
              stroke="var(--series-5)"
              strokeDasharray="4 3"
              fill="var(--series-5)"
              fillOpacity={0.12}
            />
            <Area
              {...area}
              dataKey="after"
              stroke="var(--series-0)"
              fill="var(--series-0)"
              fillOpacity={0.12}
            />
          </AreaChart>
        </ResponsiveContainer>
      </div>
      <figcaption>
        <Hint>
          All {number(before.length)} nodes from the busiest to the idlest, each by the higher of
          its CPU and memory load. The busiest: {percent(before[0] ?? null)} →{' '}
          {percent(after[0] ?? null)}.
        </Hint>
      </figcaption>
    </figure>
  );
}
