import {
  groupsHere,
  offerOf,
  rankOffers,
  type ClusterVerdict,
  type Offer,
  type PlaceAnswer,
  type TotalQuota,
} from '@berth/engine';
import { BerthError, messageOf, unmetLabel } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import stringify from 'safe-stable-stringify';
import { canSee } from '../../platform/access/principal.js';
import { notFound } from '../../platform/errors.js';
import { Runtime } from '../../platform/runtime.js';
import { within } from '../../platform/within.js';
import type { Reading } from '../../store/writer/reading.js';
import { ClusterDirectory, type Cluster } from '../clusters/cluster-directory.js';
import { ClusterVisits } from '../clusters/cluster-visits.js';
import { staleness } from '../clusters/freshness.js';
import { Poller } from '../clusters/poller.js';
import { TooManyHolds } from '../reservations/hold-budget.js';
import { TotalQuotas } from '../tenants/total-quotas.js';
import { computePlacement, type PlaceRequest } from './compute-placement.js';

/** One slow cluster must not hold up a request that another can serve. */
const MAX_WAIT_MS = 5000;

/** What a cluster would answer. It has an offer or a verdict. */
interface ClusterAnswer {
  readonly cluster: Cluster;
  readonly groups: readonly string[];
  readonly offer?: Offer;
  readonly verdict?: ClusterVerdict;
}

const refusalOf = (clusterId: string, { outcome, summary }: PlaceAnswer) => ({
  clusterId,
  code: outcome,
  message: summary,
});

const awayFrom = (group: string, clusterId: string) => ({
  clusterId,
  code: 'GROUP_ELSEWHERE',
  message: `It has to be together with the group "${group}", which is in another cluster.`,
});

/** These errors concern one cluster alone, so another may still serve the request. */
const VERDICT_CODES: Partial<Record<BerthError['code'], string>> = {
  STALE_SNAPSHOT: 'STALE_SNAPSHOT',
  OVERLOADED: 'BUSY',
  FORBIDDEN: 'FORBIDDEN',
};

function verdictOn(clusterId: string, error: unknown): ClusterVerdict {
  const code = error instanceof BerthError ? VERDICT_CODES[error.code] : undefined;
  if (code === undefined) throw error;
  return { clusterId, code, message: messageOf(error) };
}

/** The clusters in the order in which to try them. Each may have changed since it gave its answer. */
export class ClusterRanking {
  readonly #queue: ClusterAnswer[];
  readonly #verdicts = new Map<string, ClusterVerdict>();
  readonly #whyLost: ReturnType<typeof rankOffers>['whyLost'];
  #tooManyHolds: TooManyHolds | undefined;

  constructor(private readonly answers: readonly ClusterAnswer[]) {
    const groups = new Set(answers.flatMap((one) => one.groups));
    const eligible = answers.filter(({ cluster: { id }, groups: own, verdict }) => {
      const away = [...groups].find((group) => !own.includes(group));
      const lost = away === undefined ? verdict : awayFrom(away, id);
      if (lost) this.#verdicts.set(id, lost);
      return away === undefined;
    });
    const { ranked, whyLost } = rankOffers(eligible.flatMap(({ offer }) => offer ?? []));
    this.#whyLost = whyLost;
    // Where nothing fits, the refusal still has to be stored somewhere.
    const refusing =
      eligible.find(({ verdict }) => verdict?.code === 'NO_FIT') ??
      eligible.find(({ verdict }) => verdict?.code === 'STRATEGY_FAILED');
    const byOffer = new Map(eligible.map((answer) => [answer.offer, answer]));
    this.#queue = ranked.map((best) => byOffer.get(best)!);
    if (ranked.length === 0 && refusing) this.#queue.push(refusing);
  }

  get current(): Cluster {
    if (this.#queue[0]) return this.#queue[0].cluster;
    if (this.#tooManyHolds) throw this.#tooManyHolds;
    const verdicts = [...this.#verdicts.values()];
    if (verdicts.every(({ code }) => code === 'FORBIDDEN'))
      throw new BerthError('FORBIDDEN', verdicts[0]!.message);
    const reasons = verdicts.map(({ clusterId, message }) => `${clusterId}: ${message}`);
    const has = (code: string) => verdicts.some((verdict) => verdict.code === code);
    throw new BerthError(
      has('STALE_SNAPSHOT') ? 'STALE_SNAPSHOT' : has('BUSY') ? 'OVERLOADED' : 'CONFLICT',
      `No matching cluster can be used now. ${reasons.join(' ')}`,
    );
  }

  /** Lists the other matching clusters, including those that have been ruled out. */
  get otherIds(): string[] {
    return this.answers.map(({ cluster }) => cluster.id).filter((id) => id !== this.current.id);
  }

  /** Takes the current cluster's final answer. Returns why the others were not chosen, closest first, or undefined if the next should be tried. */
  accept(answer: PlaceAnswer, groups: readonly string[]): ClusterVerdict[] | undefined {
    const [current, ...rest] = this.#queue as [ClusterAnswer, ...ClusterAnswer[]];
    // A first member of the workloads' group may have been placed here since the clusters were ranked.
    const arrived = groups.find((group) => !current.groups.includes(group));
    if (answer.outcome !== 'DECIDED' && rest.length > 0 && arrived === undefined) return undefined;
    const whyLost = ({ cluster, offer }: ClusterAnswer) =>
      arrived === undefined ? this.#whyLost(offer!, current.offer!) : awayFrom(arrived, cluster.id);
    return [...rest.map(whyLost), ...this.#verdicts.values()].filter(
      ({ clusterId }) => clusterId !== current.cluster.id,
    );
  }

  /** Moves on from the current cluster, after an error or because other requests have taken its room. */
  drop(error?: unknown): void {
    const { id } = this.#queue.shift()!.cluster;
    if (error instanceof TooManyHolds) this.#tooManyHolds = error;
    const taken = {
      clusterId: id,
      code: 'NO_FIT',
      message: 'It fitted at first, but no longer did when it was asked to hold the room.',
    };
    this.#verdicts.set(id, error === undefined ? taken : verdictOn(id, error));
  }
}

/** Asks every cluster that a selector matches what it would answer. */
@Injectable()
export class ClusterSelection {
  constructor(
    private readonly runtime: Runtime,
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
    private readonly visits: ClusterVisits,
    private readonly quotas: TotalQuotas,
  ) {}

  async rank(asked: PlaceRequest): Promise<ClusterRanking> {
    const wanted = Object.entries(asked.input.clusterSelector!);
    const matching = (await this.directory.all()).filter(
      ({ id, labels }) => canSee(asked.principal, id) && !unmetLabel(wanted, labels),
    );
    if (matching.length === 0)
      throw notFound('clusterSelector', 'no cluster that this token may use has those labels');

    // There is no time limit if this is the only cluster, or if any may hold the workloads' group.
    const needsAll =
      matching.length === 1 ||
      asked.input.workloads.some(({ affinity }) =>
        affinity.some(({ mode }) => mode === 'together'),
      );
    const totalsIn = await this.quotas.byCluster(asked.input.tenant);
    const unread = new Set<string>();
    await Promise.all(
      matching.map(async ({ id }) => {
        if (needsAll) await this.poller.firstPoll(id);
        else if (!(await this.poller.firstPollIfPrompt(id))) unread.add(id);
      }),
    );

    const answers = await this.visits.map(asked.principal.key, matching, async (cluster, read) => {
      const refused = (verdict: ClusterVerdict) => ({ cluster, groups: [], verdict });
      const ask = () =>
        read((reading) => this.#try(cluster, reading, asked, totalsIn(cluster.id))).catch(
          (error: unknown) => refused(verdictOn(cluster.id, error)),
        );
      if (needsAll) return ask();
      const tried = unread.has(cluster.id) ? undefined : await within(MAX_WAIT_MS, ask());
      const message = `It did not answer within ${MAX_WAIT_MS / 1000} s.`;
      return tried ?? refused({ clusterId: cluster.id, code: 'BUSY', message });
    });
    return new ClusterRanking(answers);
  }

  async #try(
    cluster: Cluster,
    reading: Reading,
    asked: PlaceRequest,
    totals: TotalQuota[] | undefined,
  ): Promise<ClusterAnswer> {
    const { id: clusterId } = cluster;
    const { workloads, strategy, tenant } = asked.input;
    const { registry } = this.runtime.setup;
    const context = reading.context(tenant);
    const plugins = registry.pluginsFor('place', context.policy, strategy);
    const groups = groupsHere(context, workloads);
    const stale = staleness(cluster, reading.row, context.now);
    if (stale) return { cluster, groups, verdict: verdictOn(clusterId, stale) };

    const { record } = await computePlacement(reading, asked, plugins, totals);
    if (record.answer.outcome !== 'DECIDED')
      return { cluster, groups, verdict: refusalOf(clusterId, record.answer) };
    const scale = registry.strategies.byName.get(record.strategy.name)!.relativeScores
      ? undefined
      : stringify(record.strategy);
    return {
      cluster,
      groups,
      offer: { clusterId, scale, ...offerOf(context, record.answer, workloads) },
    };
  }
}
