import { compareIds } from '@berth/sdk';
import type { NearestMiss, Rejection } from '../../constraints/explain.js';
import { plural, sentences } from '../../text/format.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { Question } from '../question.js';
import type { NodeVerdict } from '../verdict.js';
import { placeBatch, type BatchResult } from './batch.js';
import { placeExisting, requireExisting } from './existing.js';
import { quotaRefusal } from './quota.js';
import type { Candidate } from './scores.js';
import { placeInputSchema, type Wanted } from './request.js';
import type { Placed, Placement } from './candidates.js';
import { nodeNameIn } from '../../text/names.js';

/** What a placement decided and why, as plain JSON. */
export interface PlaceAnswer {
  readonly outcome: 'DECIDED' | 'NO_FIT' | 'STRATEGY_FAILED';
  readonly summary: string;
  /** In the request's order. Empty unless all were placed. */
  readonly placements: readonly Placement[];
  readonly rejections: readonly Rejection[];
  readonly nearestMiss: NearestMiss | null;
}

export interface PlaceResult {
  readonly answer: PlaceAnswer;
  /** A placed workload's best candidates, beyond the few in the answer. */
  candidates(workload: string, first: number): Candidate[];
  /** What became of the context's `whyNotNode`: for each workload, or for the one that found no node. */
  readonly verdicts: readonly NodeVerdict[];
}

function summarisePlacements(
  placements: readonly Placement[],
  strategy: string,
  reserve = true,
): string {
  const verb = reserve ? 'Placed' : 'Would place';
  if (placements.length > 1) {
    const nodes = new Set(placements.map(({ nodeId }) => nodeId));
    return `${verb} ${placements.length} workloads on ${plural(nodes.size, 'node')} by ${strategy}.`;
  }
  const [only] = placements as [Placement];
  const { workload, nodeId, score, candidates, candidateCount, existing } = only;
  const node = nodeNameIn(only);
  if (existing?.alteration!.fromNodeId === nodeId)
    return `"${workload}" fits on ${node}, where it is.`;
  if (existing)
    return `"${workload}" does not fit on ${only.fromNodeName ?? existing.alteration!.fromNodeId}; move it to ${node}, which ${strategy} gives ${score.toFixed(3)}.`;
  const next = candidates[1];
  const standing = next
    ? `the best of ${candidateCount} candidates; next is ${nodeNameIn(next)} with ${next.score.toFixed(3)}`
    : 'and it is the only candidate';
  return `${verb} "${workload}" on ${node}: ${strategy} gives it ${score.toFixed(3)}, ${standing}.`;
}

function summariseRefusal(result: Extract<BatchResult, { refusal: unknown }>, batchSize: number) {
  const { refusal, after, cutShort, existing } = result;
  const problem = existing
    ? `"${refusal.workload}" does not fit where it is${existing.allowMove ? ', and has nowhere to move' : ''}`
    : `No node fits "${refusal.workload}"`;
  const others =
    after === undefined ? '' : ` once ${after} of the ${batchSize} workloads have a node`;
  const consequence = batchSize > 1 ? ', so none was placed' : '';
  return sentences(
    `${problem}${others}${consequence}: ${refusal.nearestMiss?.message ?? 'the cluster has no nodes'}.`,
    cutShort && 'The search for another arrangement stopped at its limit.',
  );
}

function unplaced(
  refusal: Pick<PlaceAnswer, 'outcome' | 'summary'> & Partial<PlaceAnswer>,
  verdict?: NodeVerdict,
): PlaceResult {
  return {
    answer: { placements: [], rejections: [], nearestMiss: null, ...refusal },
    candidates: () => [],
    verdicts: verdict ? [verdict] : [],
  };
}

/** Existing workloads have the least choice, so they go first, and the new ones are arranged around them. */
async function placeAll(
  context: Context,
  plugins: Plugins,
  workloads: readonly Wanted[],
): Promise<BatchResult> {
  const existing = workloads
    .flatMap((wanted, at) => {
      if (wanted.existingId === undefined) return [];
      const position = requireExisting(context, wanted.existingId, `workloads[${at}].existingId`);
      return [{ wanted, position }];
    })
    .sort(
      (a, b) =>
        Number(a.wanted.allowMove ?? false) - Number(b.wanted.allowMove ?? false) ||
        compareIds(a.wanted.name, b.wanted.name),
    );

  const altered: Placed[] = [];
  for (const { wanted, position } of existing) {
    const attempt = await placeExisting(context, plugins, position, wanted);
    if ('refusal' in attempt) return { ...attempt, cutShort: false, existing: wanted };
    altered.push(attempt.placed);
    context.state.add([attempt.charge]);
  }
  const rest = await placeBatch(
    context,
    plugins,
    workloads.filter(({ existingId }) => existingId === undefined),
  );
  return 'placed' in rest ? { placed: [...altered, ...rest.placed] } : rest;
}

/** `reserve` only words the summary. */
type PlaceRequest = { readonly workloads: readonly Wanted[]; readonly reserve?: boolean };

/** Decides where the workloads go. It holds nothing; `hold` does that. */
async function answer(
  context: Context,
  plugins: Plugins,
  { workloads, reserve }: PlaceRequest,
): Promise<PlaceResult> {
  const overQuota = quotaRefusal(context, workloads);
  if (overQuota) {
    const { rejections, verdict } = overQuota;
    const summary = sentences(rejections[0]!.message, workloads.length > 1 && 'None was placed.');
    return unplaced({ outcome: 'NO_FIT', summary, rejections }, verdict);
  }
  const result = await placeAll(context, plugins, workloads);
  if ('refusal' in result) {
    const { rejections, nearestMiss, verdict } = result.refusal;
    const summary = summariseRefusal(result, workloads.length);
    return unplaced({ outcome: 'NO_FIT', summary, rejections, nearestMiss }, verdict);
  }

  const byName = new Map(result.placed.map((placed) => [placed.placement.workload, placed]));
  const placed = workloads.map(({ name }) => byName.get(name)!);
  const placements = placed.map(({ placement }) => placement);
  return {
    answer: {
      outcome: 'DECIDED',
      summary: summarisePlacements(placements, plugins.strategy.name, reserve),
      placements,
      rejections: placed.flatMap(({ rejections }) => rejections),
      nearestMiss: null,
    },
    candidates: (workload, first) => byName.get(workload)?.scores.top(first) ?? [],
    verdicts: placed.flatMap(({ verdict }) => verdict ?? []),
  };
}

export const place: Question<PlaceRequest, PlaceResult> = {
  schema: placeInputSchema,
  method: 'place',
  answer,
  failure: (_, __, summary) => unplaced({ outcome: 'STRATEGY_FAILED', summary }),
};
