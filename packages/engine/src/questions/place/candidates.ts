import type { Check } from '../../constraints/check.js';
import type { Demand } from '../../constraints/demand.js';
import type { DiskPlanner } from '../../constraints/disk-planner.js';
import {
  explainNearestMiss,
  explainRejections,
  type NearestMiss,
  type Rejection,
} from '../../constraints/explain.js';
import { withFilters } from '../../constraints/filters.js';
import { templateOf } from '../../constraints/template.js';
import { bindingChecks, RULES_BY_PURPOSE } from '../../plan/fit.js';
import {
  narrow,
  screen,
  screenAmong,
  type PassedOver,
  type Screening,
} from '../../constraints/screen.js';
import { diskPlannerOf, INSUFFICIENT_STORAGE } from '../../constraints/storage.js';
import type { Existing } from '../../actions/reservations.js';
import type { PlacedDisk } from '../../ledger/reservation.js';
import type { Plugins } from '../../plugins/runner.js';
import type { Context } from '../../state/context.js';
import type { DiskCharge } from '../../state/charge.js';
import { scoreGap } from './score-gap.js';
import { ruledOut, verdictOf, type NodeVerdict } from '../verdict.js';
import { rank } from './ranking.js';
import { STORED_CANDIDATES, type Candidate, type Scores, type Term } from './scores.js';
import { nameField, nodeNameIn, type NamedNode } from '../../text/names.js';

export interface Placement extends NamedNode {
  readonly workload: string;
  readonly disks: readonly PlacedDisk[];
  readonly templateId: string | null;
  readonly templateNodeId: string | null;
  readonly templateNodeName?: string;
  readonly score: number;
  readonly terms: readonly Term[];
  /** The best few. */
  readonly candidates: readonly Candidate[];
  readonly candidateCount: number;
  /** Preferences that had to give way. */
  readonly compromises: readonly string[];
  /** For a resize or a start. */
  readonly existing?: Existing;
  /** Of the node that `existing` is on. */
  readonly fromNodeName?: string;
}

export interface Placed {
  readonly placement: Placement;
  readonly rejections: readonly Rejection[];
  readonly scores: Scores;
  readonly verdict?: NodeVerdict;
}

export interface Refusal {
  readonly workload: string;
  readonly rejections: readonly Rejection[];
  readonly nearestMiss: NearestMiss | null;
  readonly verdict?: NodeVerdict;
}

/** Candidates that were ranked together, and the nodes left out of them. */
interface Tier {
  readonly scores: Scores;
  readonly passedOver: readonly PassedOver[];
}

/** The nodes that one workload fits on the state as it stands, which it must be back to for every call. */
export class Candidates {
  private readonly screening: Screening;
  readonly #disks: DiskPlanner;
  readonly #preferences: readonly Check[];

  /** `among` limits the nodes that are looked at. */
  constructor(
    private readonly context: Context,
    private readonly plugins: Plugins,
    private readonly demand: Demand,
    private readonly checks = bindingChecks(context, demand, 'place'),
    private readonly among?: readonly number[],
  ) {
    this.screening = among
      ? screenAmong(Int32Array.from(among), checks)
      : screen(context.state.index.nodeCount, checks);
    this.#disks = diskPlannerOf(context, demand);
    this.#preferences = RULES_BY_PURPOSE.place.yielding(context, demand);
  }

  static async of(context: Context, plugins: Plugins, demand: Demand): Promise<Candidates> {
    return new Candidates(context, plugins, await withFilters(context, plugins, demand));
  }

  get nodes(): Int32Array {
    return this.screening.kept;
  }

  get metFullStorage(): boolean {
    return this.screening.passedOver.some(({ check }) => check.code === INSUFFICIENT_STORAGE);
  }

  /** The preferred nodes, and then the others, so that a preference never costs a batch its fit. */
  async *tiers(heedPreferences: boolean): AsyncGenerator<Tier> {
    const { context, plugins, screening } = this;
    const { spec } = this.demand.members[0]!;
    if (screening.kept.length === 0) return;
    const preferred = narrow(screening.kept, heedPreferences ? this.#preferences : []);
    yield {
      scores: await rank(context, plugins, spec, this.#disks, preferred.kept),
      passedOver: [...screening.passedOver, ...preferred.passedOver],
    };
    const others = Int32Array.from(preferred.passedOver.flatMap(({ nodes }) => nodes)).sort();
    if (others.length === 0) return;
    yield {
      scores: await rank(context, plugins, spec, this.#disks, others),
      passedOver: screening.passedOver,
    };
  }

  /** Where its disks go best on a node, or each way in which they fit. */
  disksOn(node: number, varyStorages: boolean): (readonly DiskCharge[])[] {
    return varyStorages ? this.#disks.alternatives(node) : [this.#disks.plan(node)!];
  }

  accept({ scores, passedOver }: Tier, position: number, disks: readonly DiskCharge[]): Placed {
    const { context, demand } = this;
    const workload = demand.members[0]!.spec;
    const node = scores.nodes[position]!;
    const { index } = context.state;
    const { nodeId, nodeName = nodeId, score, terms } = scores.candidate(position);
    const candidates = scores.top(STORED_CANDIDATES);

    const compromises = this.#preferences
      .filter((preference) => !preference.passes(node))
      .map((preference) => `${nodeName} ${preference.problem(node)}.`);
    if (candidates[0]!.nodeId !== nodeId) {
      compromises.push(
        `${nodeNameIn(candidates[0]!)} ranked first, and was left so that the batch fits.`,
      );
    }

    const storageOf = (disk: number) => context.state.snapshot.storages[disks[disk]?.storage ?? -1];
    const template = templateOf(context, demand)?.source(node);
    const templateNodeId = template?.templateNodeId;
    const placement: Placement = {
      workload: workload.name,
      nodeId,
      disks: workload.disks.map(({ sizeGiB }, disk) => ({
        sizeGiB,
        storageId: storageOf(disk)?.id ?? null,
      })),
      ...(template ?? { templateId: null, templateNodeId: null }),
      score,
      terms,
      candidates,
      candidateCount: scores.nodes.length,
      compromises,
      ...nameField('nodeName', nodeId, nodeName),
      ...(templateNodeId &&
        nameField('templateNodeName', templateNodeId, index.nodeNameOf(templateNodeId))),
    };
    return {
      placement,
      scores,
      rejections: explainRejections(context.state, workload.name, passedOver),
      verdict: this.#whyNotVerdict({ scores, passedOver }, position),
    };
  }

  refuse(): Refusal {
    const { state } = this.context;
    const { name } = this.demand.members[0]!.spec;
    return {
      workload: name,
      rejections: explainRejections(state, name, this.screening.passedOver),
      nearestMiss: explainNearestMiss(state, name, this.checks, this.among),
      verdict: this.#whyNotVerdict(),
    };
  }

  #whyNotVerdict(tier?: Tier, chosen = 0): NodeVerdict | undefined {
    const { whyNotNode, state } = this.context;
    if (whyNotNode === undefined) return undefined;
    const [name, winner] = [state.index.nodeName(whyNotNode), tier?.scores.candidate(chosen)];
    const subject = {
      workload: this.demand.members[0]!.spec.name,
      chosenNodeId: winner?.nodeId ?? null,
    };
    const broken = ruledOut(subject, name, whyNotNode, this.checks);
    if (broken || !tier) return broken;

    const { scores, passedOver } = tier;
    const position = scores.nodes.indexOf(whyNotNode);
    if (position >= 0)
      return scoreGap(
        subject.workload,
        scores.candidate(position),
        scores.rankOf(position),
        winner!,
      );
    const unmet = passedOver
      .filter(({ nodes }) => nodes.includes(whyNotNode))
      .map(({ check }) => check);
    return (
      ruledOut(subject, name, whyNotNode, unmet) ??
      verdictOf(subject, 'BATCH', `${name} was preferred, and was left so that the batch fits.`)
    );
  }
}
