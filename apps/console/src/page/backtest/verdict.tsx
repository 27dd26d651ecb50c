import type { Backtest } from '../api/backtests';
import { Status, Tag, type Tone } from '../ui/status';
import { judge, type Judgement } from './judge';

export const VERDICT_TONES: Record<Judgement['verdict'], Tone> = {
  Better: 'good',
  Worse: 'bad',
  Mixed: 'warn',
  'No difference': 'plain',
  'Strategy failed': 'bad',
  'Nothing to compare': 'plain',
};

/** A job that ran to its end has SUCCEEDED however its strategy did, so that word is never shown. */
export function Verdict({ backtest: { status, actual, other } }: { backtest: Backtest }) {
  if (!actual || !other) return <Status of={status} />;
  const { verdict } = judge(actual, other);
  return <Tag tone={VERDICT_TONES[verdict]}>{verdict}</Tag>;
}
