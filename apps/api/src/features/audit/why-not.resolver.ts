import {
  plural,
  resolveNodeId,
  scoreGap,
  storedPolicy,
  type NodeVerdict,
  type PlaceAnswer,
} from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import type { RequestContext } from '../../platform/graphql/context.js';
import { Query } from '../../platform/graphql/operations.js';
import type { Decision, PlaceDecision, Plan, PlanDecision } from '../../store/decision-record.js';
import { History } from '../decisions/history.js';
import { Replayer } from '../decisions/replayer.js';
import { taskOf } from '../planner/plan-task.js';
import { Planner } from '../planner/planner.js';
import { selectionOf } from '../planner/selection.js';

const MAX_VERDICTS = 500;

const argsSchema = z.object({
  decisionId: z.string(),
  nodeId: fields.identifier,
  workload: fields.optional(fields.identifier),
});

/** Gives what the stored placement says of a node, which is its rank if it was among the best few. */
function storedVerdicts({ answer }: PlaceDecision, nodeId: string): NodeVerdict[] {
  return answer.placements.flatMap((placement) => {
    const rank = placement.candidates.findIndex((candidate) => candidate.nodeId === nodeId);
    return rank < 0
      ? []
      : [scoreGap(placement.workload, placement.candidates[rank]!, rank + 1, placement)];
  });
}

const rankingsOf = ({ placements }: PlaceAnswer) =>
  JSON.stringify(placements.map(({ candidates, candidateCount }) => [candidates, candidateCount]));

/** Answers "why not this node?" by going over a decision again on its stored inputs. */
@Resolver()
export class WhyNotResolver {
  constructor(
    private readonly history: History,
    private readonly replayer: Replayer,
    private readonly planner: Planner,
  ) {}

  @Query('AUDITOR')
  whyNot(principal: Principal, args: unknown, context: RequestContext) {
    const { decisionId, nodeId, workload } = parseInput(argsSchema, args);
    return this.history.use(context, decisionId, (decision) =>
      this.#answer(principal, decision, nodeId, workload),
    );
  }

  async #answer(
    principal: Principal,
    decision: Decision,
    idOrName: string,
    workload: string | undefined,
  ) {
    const code = this.replayer.codeOf(decision);
    const index = await this.replayer.indexOf(decision);
    const nodeId = resolveNodeId(index, idOrName);
    const nodeName = index.nodeNameOf(nodeId);
    // The other questions are about workloads that have no id yet, and know them by name.
    const isById = 'stranded' in decision.answer || decision.kind === 'MAINTAIN';
    const nameOf = (verdict: NodeVerdict) =>
      isById && verdict.workload !== null
        ? index.workloadNameOf(verdict.workload)
        : verdict.workload;
    const answer = (summary: string, verdicts: readonly NodeVerdict[] = []) => ({
      ...code,
      nodeId,
      nodeName,
      summary,
      verdicts: verdicts.slice(0, MAX_VERDICTS).map((verdict) => ({
        terms: [],
        ...verdict,
        workloadName: nameOf(verdict),
        chosenNodeName: verdict.chosenNodeId && index.nodeNameOf(verdict.chosenNodeId),
      })),
    });
    if (decision.answer.outcome === 'STRATEGY_FAILED')
      return answer(`No node was judged. ${decision.answer.summary}`);

    const verdicts =
      decision.kind === 'PLACE'
        ? await this.#ofPlacement(decision, nodeId, workload)
        : code.status === 'PLUGIN_MISSING'
          ? undefined
          : await this.#ofPlan(principal, decision, nodeId, workload);
    if (!verdicts)
      return answer(
        `The decision does not hold this, and cannot be run again as it was. ${code.changes.join(' ')}`.trim(),
      );
    const [first] = verdicts;
    if (first)
      return answer(
        first.message +
          (verdicts.length > 1
            ? ` That is for ${nameOf(first)}, the first of ${plural(verdicts.length, decision.kind === 'BALANCE_STORAGE' ? 'disk' : 'workload')}.`
            : ''),
        verdicts,
      );
    if (workload === undefined && decision.kind === 'BALANCE_STORAGE')
      return answer(
        `No workload on ${nodeName} had a disk that was at issue. ${decision.answer.summary}`,
      );
    if (workload === undefined)
      return answer(
        `It sought a node for no workload; name one to see what kept it off ${nodeName}. ${decision.answer.summary}`,
      );
    throw notFound(
      'workload',
      `the decision knows no workload "${workload}"; give a name or an id that it has`,
    );
  }

  /** Undefined when it cannot be known. */
  async #ofPlacement(decision: PlaceDecision, nodeId: string, workload: string | undefined) {
    const isAsked = (verdict: NodeVerdict) => verdict.workload === (workload ?? verdict.workload);
    const { identical, result } = await this.replayer.replay(decision, { whyNotNodeId: nodeId });
    // Another version may choose the same nodes by other scores, which are not this decision's.
    if (!identical || rankingsOf(result!.answer) !== rankingsOf(decision.answer)) {
      const stored = storedVerdicts(decision, nodeId).filter(isAsked);
      return stored.length > 0 ? stored : undefined;
    }
    const { workloads } = decision.request as { workloads: { name: string }[] };
    // A refused batch fails on one workload, so that one's verdict is shown whichever is asked about.
    const isBlamed =
      decision.answer.outcome === 'NO_FIT' && workloads.some(({ name }) => name === workload);
    return result!.verdicts.filter((verdict) => isBlamed || isAsked(verdict));
  }

  #ofPlan(
    principal: Principal,
    decision: PlanDecision,
    nodeId: string,
    workload: string | undefined,
  ): Promise<NodeVerdict[]> {
    const task = {
      ...taskOf(decision),
      policy: storedPolicy(decision.policy),
      strategy: selectionOf(decision, decision.policy),
    };
    return this.planner.whyNot(
      {
        ...task,
        plan: { kind: decision.kind, answer: decision.answer } as Plan,
        nodeId,
        workload,
      },
      principal.key,
    );
  }
}
