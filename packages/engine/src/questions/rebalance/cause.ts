// Which load calls for a plan, in an operator's words.
import { peakOf, RESOURCES, type Shares } from '../../state/peak.js';
import type { State } from '../../state/state.js';
import { formatLoad } from '../../text/format.js';
import type { Aim } from '../moves/aim.js';
import { describeLoad } from '../moves/peak-text.js';

/** Such as "pve3's CPU at 70% against a mean of 40%". */
function describeSpread(state: State, shares: Shares): string {
  const nodes = state.readyNodes();
  const [widest] = RESOURCES.map((resource) => ({
    peak: peakOf(state, shares, (node, own) => own === resource && state.ready[node] === 1)!,
    mean: nodes.reduce((sum, node) => sum + shares[resource][node]!, 0) / nodes.length,
  })).sort((a, b) => b.peak.load - b.mean - (a.peak.load - a.mean));
  return `${describeLoad(widest!.peak)} against a mean of ${formatLoad(widest!.mean)}`;
}

/** `figure` is what passed the threshold, if neither the peak nor the spread was passed. */
export function describeCause(
  state: State,
  aim: Aim,
  { byPeak, bySpread, figure }: { byPeak: boolean; bySpread: boolean; figure: string },
): string {
  if (!byPeak) return bySpread ? describeSpread(state, aim.sharesNow()) : `the ${figure}`;
  const [peak, now] = [peakOf(state, aim.shares())!, peakOf(state, aim.sharesNow())!];
  const isLater = formatLoad(peak.load) !== formatLoad(now.load);
  return describeLoad(peak) + (isLater ? ' in its busiest hour' : '');
}
