import type { Check, Demand } from '../fit/check.js';
import {
  explainNearestMiss,
  explainRejections,
  type NearestMiss,
  type Rejection,
} from '../fit/explain.js';
import { filterChecks } from '../fit/filters.js';
import { placementPreferences, preparePlacement, type Fit } from '../fit/fit.js';
import { narrow, screen, screenAmong, type PassedOver, type Screening } from '../fit/screen.js';
import { INSUFFICIENT_STORAGE } from '../fit/storage.js';
import type { Existing } from '../ledger/commands.js';
import type { PlacedDisk } from '../ledger/reservation.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import { fullCharge, type Charge } from '../state/charge.js';
import { scoreGap } from '../why-not/score-gap.js';
import { ruledOut, verdictOf, type NodeVerdict } from '../why-not/verdict.js';
import { rank } from './ranking.js';
import { STORED_CANDIDATES, type Candidate, type Scores, type Term } from './scores.js';

export interface Placement {
  readonly workload: string;
  readonly nodeId: string;
  readonly disks: readonly PlacedDisk[];
  readonly templateId: string | null;
  readonly templateNodeId: string | null;
  readonly score: number;
  readonly terms: readonly Term[];
  /** The best few. */
  readonly candidates: readonly Candidate[];
  readonly candidateCount: number;
  /** Preferences that had to give way. */
  readonly compromises: readonly string[];
  /** For a resize or a start. */
  readonly existing?: Existing;
}

export interface Placed {
  readonly placement: Placement;
  readonly rejections: readonly Rejection[];
  readonly scores: Scores;
  readonly watched?: NodeVerdict;
}

export interface Refusal {
  readonly workload: string;
  readonly rejections: readonly Rejection[];
  readonly nearestMiss: NearestMiss | null;
  readonly watched?: NodeVerdict;
}

/** Candidates that were ranked together, and the nodes left out of them. */
interface Tier {
  readonly scores: Scores;
  readonly passedOver: readonly PassedOver[];
}

/** One workload's options on the state as it stands, which it must be back to for every call. */
export class Step {
  private constructor(
    private readonly context: Context,
    private readonly plugins: Plugins,
    private readonly fit: Fit,
    private readonly screening: Screening,
    private readonly nodes?: readonly number[],
  ) {}

  static async screen(context: Context, plugins: Plugins, demand: Demand): Promise<Step> {
    const filters = await filterChecks(context, plugins, demand.workload);
    const fit = preparePlacement(context, demand, filters);
    return new Step(context, plugins, fit, screen(context.state.index.nodeCount, fit.checks));
  }

  /** For a fit that is already prepared, on some nodes only. */
  static among(context: Context, plugins: Plugins, fit: Fit, nodes: readonly number[]): Step {
    return new Step(context, plugins, fit, screenAmong(Int32Array.from(nodes), fit.checks), nodes);
  }

  get candidates(): Int32Array {
    return this.screening.kept;
  }

  get metFullStorage(): boolean {
    return this.screening.passedOver.some(({ check }) => check.code === INSUFFICIENT_STORAGE);
  }

  /** The preferred nodes, and then the others, so that a preference never costs a batch its fit. */
  async *tiers(heedPreferences: boolean): AsyncGenerator<Tier> {
    const { context, plugins, fit, screening } = this;
    if (screening.kept.length === 0) return;
    const preferred = narrow(screening.kept, heedPreferences ? this.#preferences() : []);
    yield {
      scores: await rank(context, plugins, fit, preferred.kept),
      passedOver: [...screening.passedOver, ...preferred.passedOver],
    };
    const others = Int32Array.from(preferred.passedOver.flatMap(({ nodes }) => nodes)).sort();
    if (others.length === 0) return;
    yield { scores: await rank(context, plugins, fit, others), passedOver: screening.passedOver };
  }

  /** The workload on a node, with its disks where they go best or in each way that they fit. */
  chargesOn(node: number, varyStorages: boolean): Charge[] {
    const { demand, disks } = this.fit;
    const plans = varyStorages ? disks.alternatives(node) : [disks.plan(node)!];
    return plans.map((plan) => fullCharge(demand.workload, demand.tenant, node, plan));
  }

  accept({ scores, passedOver }: Tier, position: number, charge: Charge): Placed {
    const { context, fit } = this;
    const { workload } = fit.demand;
    const node = scores.nodes[position]!;
    const { nodeId, score, terms } = scores.candidate(position);
    const candidates = scores.top(STORED_CANDIDATES);

    const compromises = this.#preferences()
      .filter((preference) => !preference.passes(node))
      .map((preference) => `${nodeId} ${preference.problem(node)}.`);
    if (candidates[0]!.nodeId !== nodeId) {
      compromises.push(
        `${candidates[0]!.nodeId} ranked first, and was left so that the batch fits.`,
      );
    }

    const storageOf = (disk: number) =>
      context.state.snapshot.storages[charge.disks[disk]?.storage ?? -1];
    const placement: Placement = {
      workload: workload.name,
      nodeId,
      disks: workload.disks.map(({ sizeGiB }, disk) => ({
        sizeGiB,
        storageId: storageOf(disk)?.id ?? null,
      })),
      ...(fit.template?.source(node) ?? { templateId: null, templateNodeId: null }),
      score,
      terms,
      candidates,
      candidateCount: scores.nodes.length,
      compromises,
    };
    return {
      placement,
      scores,
      rejections: explainRejections(context.state, workload.name, passedOver),
      watched: this.#verdictOnWatched({ scores, passedOver }, position),
    };
  }

  refuse(): Refusal {
    const { state } = this.context;
    const { name } = this.fit.demand.workload;
    return {
      workload: name,
      rejections: explainRejections(state, name, this.screening.passedOver),
      nearestMiss: explainNearestMiss(state, name, this.fit.checks, this.nodes),
      watched: this.#verdictOnWatched(),
    };
  }

  #preferences(): Check[] {
    const { demand, spareNodes } = this.fit;
    return [
      ...placementPreferences(this.context, demand),
      ...(spareNodes ? [spareNodes.preference()] : []),
    ];
  }

  #verdictOnWatched(tier?: Tier, chosen = 0): NodeVerdict | undefined {
    const { watched, state } = this.context;
    if (watched === undefined) return undefined;
    const [nodeId, winner] = [state.index.nodeId(watched), tier?.scores.candidate(chosen)];
    const subject = {
      workload: this.fit.demand.workload.name,
      chosenNodeId: winner?.nodeId ?? null,
    };
    const broken = ruledOut(subject, nodeId, watched, this.fit.checks);
    if (broken || !tier) return broken;

    const { scores, passedOver } = tier;
    const position = scores.nodes.indexOf(watched);
    if (position >= 0)
      return scoreGap(
        subject.workload,
        scores.candidate(position),
        scores.rankOf(position),
        winner!,
      );
    const unmet = passedOver
      .filter(({ nodes }) => nodes.includes(watched))
      .map(({ check }) => check);
    return (
      ruledOut(subject, nodeId, watched, unmet) ??
      verdictOf(subject, 'BATCH', `${nodeId} was preferred, and was left so that the batch fits.`)
    );
  }
}
