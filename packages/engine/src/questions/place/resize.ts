import type { Disk, WorkloadSpec } from '@berth/sdk';
import type { Check } from '../../constraints/check.js';
import { demandOf, type Demand } from '../../constraints/demand.js';
import { SPARE_NODES } from '../../constraints/explain.js';
import { withFilters } from '../../constraints/filters.js';
import { SPREAD } from '../../constraints/spread.js';
import { statusChecks } from '../../constraints/status.js';
import { bindingChecks } from '../../plan/fit.js';
import type { Plugins } from '../../plugins/runner.js';
import { alterationCharge } from '../../state/alteration-charge.js';
import { beyond, chargeOf, fullCharge, type Charge } from '../../state/charge.js';
import type { Context } from '../../state/context.js';
import { needsNoCopy } from '../../state/disks.js';
import { groupRulesOf, rulesBeside } from '../../state/group-rules.js';
import { bothRules } from '../../state/member.js';
import { Candidates, type Placed, type Refusal } from './candidates.js';
import type { Wanted } from './request.js';
import { targetShapeOf, type TargetShape } from './target-shape.js';
import { nameField } from '../../text/names.js';

/** One existing workload's options, on the state as it stands. */
export class Resize {
  readonly #shape: TargetShape;
  readonly #source: number;
  readonly #tenant: string | null;

  constructor(
    private readonly context: Context,
    private readonly plugins: Plugins,
    private readonly position: number,
    private readonly wanted: Wanted,
  ) {
    this.#shape = targetShapeOf(context.state, position, wanted);
    this.#source = context.state.index.nodeOf[position]!;
    this.#tenant = context.state.ownerOf(wanted.existingId!) ?? context.tenant;
  }

  /** A limit matters only where it takes more. */
  async inPlace(): Promise<Attempt> {
    const { context } = this;
    const { spec, increase, alteration, disks } = this.#shape;
    const needs = disks.map(({ sizeGiB, presentGiB }) => beyond(sizeGiB, presentGiB));
    const grown = [...disks.keys()].filter((at) => needs[at]! > 0);
    const more = chargeOf({
      ...increase,
      workload: this.position,
      tenant: this.#tenant,
      affinity: groupRulesOf(spec),
    });
    const growth = grown.map((at) => ({ ...spec.disks[at]!, sizeGiB: needs[at]! }));
    const demand = await this.#demand({ ...spec, disks: growth }, [more], 'resize');

    const grows =
      !alteration.wasRunning ||
      grown.length > 0 ||
      [more.allocatedCpuCores, more.allocatedMemoryMiB, ...Object.values(more.extra)].some(
        (amount) => amount > 0,
      );
    const idle = grows ? [] : [SPARE_NODES, 'NODE_CORDONED', 'NODE_DRAINING'];
    const { nodeSelector, nodeAffinity, spread } = this.wanted;
    // A workload that stays where it is makes no spread more uneven.
    if (!spread?.length) idle.push(SPREAD);
    const hasNewRules =
      Object.keys(nodeSelector).length + nodeAffinity.length + groupRulesOf(this.wanted).length > 0;
    // Giving room back makes nothing worse, even where a rule is broken already.
    const checks =
      grows || hasNewRules ? bindingChecks(context, demand, 'place') : statusChecks(context.state);
    const binding = checks.filter(({ code }) => !idle.includes(code));
    return this.#attempt(demand, binding, [this.#source], needs, grown);
  }

  async elsewhere(): Promise<Attempt> {
    const { context, position } = this;
    const { index, ready } = context.state;
    const { spec, useElsewhere, disks } = this.#shape;
    const shown = context.state.workloadAt(position);
    // The target has to reach a disk that is not copied, and needs room only for its growth.
    const staysPut = ({ storage: storageId }: Disk) => {
      const storage = index.storageOn(this.#source, storageId ?? '');
      return storage !== undefined && needsNoCopy(index, shown, storage);
    };
    const needs = disks.map((disk) =>
      staysPut(disk) ? beyond(disk.sizeGiB, disk.presentGiB) : disk.sizeGiB,
    );
    const demand = await this.#demand(
      {
        ...spec,
        ...bothRules(shown, spec),
        disks: spec.disks.map((disk, at) => ({ ...disk, sizeGiB: needs[at]! })),
      },
      [
        chargeOf({ ...fullCharge(spec, this.#tenant), ...useElsewhere, brings: position }),
        chargeOf({
          tenant: shown.tenant,
          affinity: rulesBeside(
            { ...spec, tenant: this.#tenant ?? undefined },
            shown,
            shown.tenant ?? null,
          ),
        }),
      ],
      'migration',
    );
    const others = [...ready.keys()].filter((node) => node !== this.#source);
    const checks = bindingChecks(context, demand, 'place');
    return this.#attempt(demand, checks, others, needs, [...disks.keys()]);
  }

  /** Its rules are about the other members of its groups, so the demand says which memberships are its own. */
  #demand(
    spec: WorkloadSpec,
    charges: readonly Charge[],
    arrival: Demand['arrival'],
  ): Promise<Demand> {
    const { context, position } = this;
    const workload = context.state.workloadAt(position);
    const present = [
      { tenant: workload.tenant, affinity: groupRulesOf(workload), node: this.#source },
      ...context.state.chargesOn(position),
    ].flatMap(({ node, tenant, affinity }) =>
      node === undefined ? [] : [chargeOf({ node, tenant, affinity })],
    );
    const demand = demandOf([{ id: workload.id, spec, charges, present, workload }], arrival);
    return withFilters(context, this.plugins, demand, [this.#shape.spec]);
  }

  /** `planned` says which of the workload's disks each of the demand's stands for. */
  async #attempt(
    demand: Demand,
    checks: Check[],
    among: readonly number[],
    growthGiB: readonly number[],
    planned: readonly number[],
  ): Promise<Attempt> {
    const { state } = this.context;
    const candidates = new Candidates(this.context, this.plugins, demand, checks, among);
    const moves = demand.arrival === 'migration';
    for await (const tier of candidates.tiers(moves)) {
      const [best] = tier.scores.bestFirst();
      const [storages] = candidates.disksOn(tier.scores.nodes[best!]!, false);
      const placed = candidates.accept(tier, best!, storages!);
      const { spec, alteration, useElsewhere } = this.#shape;
      const disks = spec.disks.map(({ sizeGiB, storage }, at) => ({
        sizeGiB,
        storageId: placed.placement.disks[planned.indexOf(at)]?.storageId ?? storage ?? null,
      }));
      const workloadId = state.snapshot.workloads[this.position]!.id;
      const existing = {
        workloadId,
        tenant: this.#tenant,
        workload: spec,
        alteration: { ...alteration, ...(moves && useElsewhere), growthGiB },
      };
      const placement = {
        ...placed.placement,
        disks,
        existing,
        ...nameField(
          'fromNodeName',
          alteration.fromNodeId,
          state.index.nodeNameOf(alteration.fromNodeId),
        ),
        compromises: moves ? placed.placement.compromises : [],
      };
      const charge = alterationCharge(
        state.index,
        { ...existing, nodeId: placement.nodeId, disks },
        this.position,
        state.chargesOn(this.position),
      );
      return { placed: { ...placed, placement }, charge };
    }
    return { refusal: candidates.refuse() };
  }
}

export type Attempt =
  { readonly placed: Placed; readonly charge: Charge } | { readonly refusal: Refusal };
