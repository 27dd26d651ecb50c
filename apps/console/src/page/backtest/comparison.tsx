import type { ReactNode } from 'react';
import type { Backtest, Figures } from '../api/backtests';
import { number, plural } from '../format';
import { DataTable } from '../ui/data-table';
import { Hint } from '../ui/page';
import { Empty } from '../ui/states';
import { Notice, Tag } from '../ui/status';
import { judge, type Measure } from './judge';
import { namesOfKind } from './kinds';
import { VERDICT_TONES } from './verdict';

interface Props {
  backtest: Backtest;
  actual: Figures;
  other: Figures;
  chart: ReactNode;
}

const listing = new Intl.ListFormat('en');

function sentenceOn(measures: readonly Measure[], change: 'Better' | 'Worse'): string {
  const labels = measures
    .filter((one) => one.change === change)
    .map(({ label }) => label.charAt(0).toLowerCase() + label.slice(1));
  return labels.length > 0 ? `${change} on ${listing.format(labels)}. ` : '';
}

function Change({ change }: Measure) {
  if (change === 'Better' || change === 'Worse')
    return <Tag tone={VERDICT_TONES[change]}>{change}</Tag>;
  return change === 'Same' ? change : '–';
}

export function Comparison({ backtest, actual, other, chart }: Props) {
  const { kind, strategy, total, differing, firstFailure } = backtest;
  const { tested, verdict, measures } = judge(actual, other);
  const { noun } = namesOfKind(kind);
  const untested =
    total > tested && `Not tested: ${plural(total - tested, noun)} that asked for no hold. `;
  if (tested === 0) return <Empty title={`This period has no ${noun} to test`}>{untested}</Empty>;

  const failures = other.failed > 0 && (
    <Notice
      tone="bad"
      title={`${strategy} failed on ${number(other.failed)} of ${plural(tested, noun)}.`}
    >
      {firstFailure}
    </Notice>
  );
  if (verdict === 'Strategy failed') return failures;
  return (
    <>
      <Notice
        role="status"
        tone={VERDICT_TONES[verdict]}
        title={`${strategy} would have answered ${number(differing ?? 0)} of ${plural(tested, noun)} differently.`}
      >
        {sentenceOn(measures, 'Better')}
        {sentenceOn(measures, 'Worse')}
      </Notice>
      {failures}
      <div className="columns">
        <DataTable
          label="Backtest comparison"
          rows={measures}
          columns={[
            { title: 'Lower is better', cell: ({ label }) => label },
            { title: 'Actual', numeric: true, cell: (one) => one.actual },
            { title: 'Backtest', numeric: true, cell: (one) => one.other },
            { title: 'Change', numeric: true, cell: (one) => <Change {...one} /> },
          ]}
        />
        {chart}
      </div>
      <Hint>
        {untested}
        {measures.some(({ change }) => change === 'Not comparable') &&
          'The two did different amounts of work, so the figures with a dash are not judged. '}
        {kind === 'PLACE'
          ? 'Only placements are decided again, on the requests and the use as they were.'
          : 'Each plan is made on the cluster as it really was, and measured as if it had been carried out.'}
      </Hint>
    </>
  );
}
