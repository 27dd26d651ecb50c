import { Text } from '@mantine/core';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import type { PlaceDecision } from '../api/decisions';
import { gib, number, plural, score, shorten, words } from '../format';
import { AXIS, TOOLTIP, useSeries } from '../ui/chart';
import { DataTable } from '../ui/data-table';
import { Hint } from '../ui/page';
import { Notice, Tag } from '../ui/status';

type Placement = Omit<PlaceDecision['placements'][number], 'reservation'>;
type Candidate = Placement['candidates'][number];

const termOf = ({ terms }: Candidate, name: string) => terms.find((term) => term.name === name);

/** The best candidates, as stacked bars and as the same figures in a table. */
export function Ranking({ placement }: { placement: Placement }) {
  const { candidates, candidateCount, compromises, disks } = placement;
  const terms = candidates[0]?.terms ?? [];
  // A strategy need not break its score down.
  const series =
    terms.length > 0
      ? terms.map(({ name }) => ({
          label: words(name),
          points: (candidate: Candidate) => termOf(candidate, name)?.points,
        }))
      : [{ label: 'Score', points: (candidate: Candidate) => candidate.score }];
  const { fillOf, legend } = useSeries(series.map(({ label }) => label));
  return (
    <>
      {compromises.map((compromise) => (
        <Notice key={compromise} tone="warn" title="A preference gave way.">
          {compromise}
        </Notice>
      ))}
      <BarChart
        responsive
        width="100%"
        height={40 + 30 * candidates.length}
        layout="vertical"
        stackOffset="sign"
        data={candidates}
        aria-label="Scores, term by term"
      >
        <CartesianGrid horizontal={false} stroke="var(--line)" />
        <XAxis {...AXIS} type="number" domain={[0, 1]} tickFormatter={number} />
        <YAxis
          {...AXIS}
          type="category"
          dataKey="nodeName"
          width="auto"
          tickFormatter={(name: string) => shorten(name)}
        />
        <Tooltip {...TOOLTIP} formatter={(points) => score(Number(points))} />
        {series.map(({ label, points }, index) => (
          <Bar
            key={index}
            name={label}
            dataKey={points}
            stackId="score"
            barSize={18}
            fill={fillOf(index)}
            stroke="var(--surface)"
            isAnimationActive={false}
          />
        ))}
      </BarChart>
      {legend}
      <DataTable
        label="Candidates"
        rows={candidates}
        columns={[
          { title: 'Rank', width: 44, cell: (_, index) => index + 1 },
          {
            title: 'Node',
            cell: ({ nodeId, nodeName }) => (
              <>
                {nodeName} {nodeId === placement.nodeId && <Tag tone="good">Chosen</Tag>}
              </>
            ),
          },
          { title: 'Score', numeric: true, cell: (one) => <strong>{score(one.score)}</strong> },
          ...terms.map(({ name, weight }) => ({
            title: `${words(name)} ×${number(weight)}`,
            numeric: true,
            cell: (candidate: Candidate) => (
              <>
                {score(termOf(candidate, name)?.points ?? null)}{' '}
                <Text span size="xs" c="dimmed">
                  ({score(termOf(candidate, name)?.value ?? null)})
                </Text>
              </>
            ),
          })),
        ]}
      />
      <Hint>
        The best {candidates.length} of {plural(candidateCount, 'candidate')}.
        {terms.length > 0 && ' Each term shows its points, and in brackets what was measured.'}
        {disks.map(
          ({ sizeGiB, storageId }) =>
            storageId && ` The ${gib(sizeGiB)} disk goes on ${storageId}.`,
        )}
      </Hint>
    </>
  );
}
