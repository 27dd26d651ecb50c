// What moves do to the nodes' loads, in an operator's words.
import { TIE_TOLERANCE } from '@berth/sdk';
import type { Migration } from '../../plan/steps.js';
import { peakOf, type Resource, type ResourceLoad, type Shares } from '../../state/peak.js';
import type { State } from '../../state/state.js';
import { formatGiB, formatLoad, plural, sentences } from '../../text/format.js';
import { nodeNameIn } from '../../text/names.js';

const NAMES = { cpu: 'CPU', memory: 'memory', promised: 'promised memory' };

/** Such as "pve3's memory at 96%". */
export function describeLoad({ resource, load, ...node }: ResourceLoad): string {
  return `${nodeNameIn(node)}'s ${NAMES[resource]} at ${formatLoad(load)}`;
}

function change(before: Shares, after: Shares, node: number, resource: keyof Shares): string {
  return `from ${formatLoad(before[resource][node]!)} to ${formatLoad(after[resource][node]!)}`;
}

/** One move, by the resource of which its source has the highest load. */
export function describeMove(
  { index }: State,
  before: Shares,
  after: Shares,
  source: number,
  target: number,
): string {
  const fell = (resource: Resource) =>
    after[resource][source]! < before[resource][source]! ? before[resource][source]! : -1;
  if (fell('cpu') < 0 && fell('memory') < 0) return 'It changes no load.';
  const resource = fell('memory') > fell('cpu') + TIE_TOLERANCE ? 'memory' : 'cpu';
  return `${index.nodeName(source)}'s ${NAMES[resource]} goes ${change(before, after, source, resource)}, and ${index.nodeName(target)}'s ${change(before, after, target, resource)}.`;
}

/** Such as "pve3's memory goes from 96% to 78%, for 3 moves and 41 GiB." It speaks of the highest load that falls. */
export function describeRelief(
  state: State,
  before: Shares,
  after: Shares,
  migrations: readonly Migration[],
): string {
  const gib = migrations.reduce(
    (sum, { memoryMiB, diskGiB }) => sum + memoryMiB / 1024 + diskGiB,
    0,
  );
  const price = `${plural(migrations.length, 'move')} and ${formatGiB(gib < 10 ? gib : Math.round(gib), 'up')}`;
  const relieved = peakOf(
    state,
    before,
    (node, resource) => after[resource][node]! < before[resource][node]!,
  );
  const peak = peakOf(state, after);
  const isSame = peak?.nodeId === relieved?.nodeId && peak?.resource === relieved?.resource;
  return sentences(
    relieved
      ? `${nodeNameIn(relieved)}'s ${NAMES[relieved.resource]} goes ${change(before, after, state.index.nodePosition(relieved.nodeId)!, relieved.resource)}, for ${price}.`
      : `It takes ${price}, and lowers no load.`,
    peak && !isSame && `The highest load is then ${describeLoad(peak)}.`,
  );
}
