import { type Disk, type WorkloadSpec } from '@berth/sdk';
import { affinityChecks } from '../fit/affinity.js';
import type { Check, Demand } from '../fit/check.js';
import { exclusionChecks } from '../fit/exclusions.js';
import { filterChecks } from '../fit/filters.js';
import { preparePlacement, type Fit } from '../fit/fit.js';
import { labelChecks } from '../fit/labels.js';
import { SPARE_NODES } from '../failover/spare-nodes.js';
import { statusChecks } from '../fit/status.js';
import { cpuModelChecks } from '../migrate/joint-checks.js';
import { migrantAt } from '../migrate/migrant.js';
import type { Plugins } from '../runner.js';
import type { Context } from '../context.js';
import { alterationCharge } from '../state/alteration-charge.js';
import { beyond, type Charge } from '../state/charge.js';
import { needsNoCopy } from '../state/disks.js';
import type { Wanted } from './request.js';
import { Step, type Placed, type Refusal } from './step.js';
import { targetShapeOf, type TargetShape } from './target-shape.js';

const TOLERATE_ALL = [{ operator: 'Exists', value: '' }] as const;

/** One existing workload's options, on the state as it stands. */
export class Altering {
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

  /** It is no newcomer there, so taints do not keep it out, and a limit matters only where it takes more. */
  async inPlace(): Promise<Attempt> {
    const { spec, increase, alteration, disks } = this.#shape;
    const needs = disks.map(({ sizeGiB, presentGiB }) => beyond(sizeGiB, presentGiB));
    const grown = [...disks.keys()].filter((at) => needs[at]! > 0);
    const workload = {
      ...spec,
      ...increase,
      tolerations: TOLERATE_ALL,
      disks: grown.map((at) => ({ ...spec.disks[at]!, sizeGiB: needs[at]! })),
    };
    const demand = {
      workload,
      tenant: this.#tenant,
      memoryMiB: increase.usedMemoryMiB,
      promisedMemoryMiB: increase.promisedMemoryMiB,
      existing: this.position,
      widestCpuCores: spec.cpuCores,
    };
    const filters = await filterChecks(this.context, this.plugins, spec);
    const fit = this.#outOfGroups(() => preparePlacement(this.context, demand, filters));

    const grows =
      !alteration.wasRunning ||
      grown.length > 0 ||
      [increase.cpuCores, increase.memoryMiB, ...Object.values(increase.extra)].some(
        (more) => more > 0,
      );
    const idle: Record<string, boolean> = {
      INSUFFICIENT_MEMORY: increase.usedMemoryMiB === 0,
      [SPARE_NODES]: !grows,
      CPU_CEILING: increase.cpuCores === 0,
      // A start adds to what is promised, and a ceiling has counted the stopped workload already.
      MEMORY_CEILING:
        increase.memoryMiB === 0 && this.context.policy.overcommit.memory !== undefined,
      NODE_CORDONED: !grows,
      NODE_DRAINING: !grows,
    };
    const { nodeSelector, nodeAffinity, affinity } = this.wanted;
    const hasNewRules =
      Object.keys(nodeSelector).length + nodeAffinity.length + affinity.length > 0;
    // Giving room back makes nothing worse, even where a rule is broken already.
    const checks = grows || hasNewRules ? fit.checks : statusChecks(this.context.state);
    return this.#attempt(
      { ...fit, checks: checks.filter(({ code }) => !idle[code]) },
      [this.#source],
      needs,
      grown,
    );
  }

  async elsewhere(): Promise<Attempt> {
    const { context } = this;
    const { index, ready } = context.state;
    const { spec, useElsewhere, disks } = this.#shape;
    const migrant = migrantAt(context.state, this.position);
    // The target has to reach a disk that is not copied, and needs room only for its growth.
    const staysPut = ({ storage: storageId }: Disk) => {
      const storage = index.storageOn(this.#source, storageId ?? '');
      return storage !== undefined && needsNoCopy(index, migrant.workload, storage);
    };
    const needs = disks.map((disk) =>
      staysPut(disk) ? beyond(disk.sizeGiB, disk.presentGiB) : disk.sizeGiB,
    );
    const shown = { ...migrant.workload, cpuCores: 0, memoryMiB: 0 };
    const workload: WorkloadSpec = {
      ...spec,
      tolerations: [...spec.tolerations, ...shown.tolerations],
      disks: spec.disks.map((disk, at) => ({ ...disk, sizeGiB: needs[at]! })),
    };
    const demand: Demand = {
      workload,
      tenant: this.#tenant,
      memoryMiB: useElsewhere.usedMemoryMiB,
      existing: this.position,
    };
    const filters = await filterChecks(context, this.plugins, spec);
    const fit = this.#outOfGroups(() => {
      const further: Check[] = [
        ...labelChecks(index, shown),
        ...affinityChecks(
          context.state,
          { workload: shown, tenant: shown.tenant ?? null, memoryMiB: 0 },
          true,
        ),
        ...cpuModelChecks(context, migrant),
        ...exclusionChecks(index, migrant.workload),
        ...filters,
      ];
      return preparePlacement(context, demand, further);
    });
    return this.#attempt(
      fit,
      [...ready.keys()].filter((node) => node !== this.#source),
      needs,
      [...disks.keys()],
    );
  }

  /** `planned` says which of the workload's disks each of the fit's stands for. */
  async #attempt(
    fit: Fit,
    among: readonly number[],
    growthGiB: readonly number[],
    planned: readonly number[],
  ): Promise<Attempt> {
    const { state } = this.context;
    const step = Step.among(this.context, this.plugins, fit, among);
    const moves = !among.includes(this.#source);
    for await (const tier of step.tiers(moves)) {
      const [best] = tier.scores.bestFirst();
      const placed = step.accept(tier, best!, step.chargesOn(tier.scores.nodes[best!]!, false)[0]!);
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
    return { refusal: step.refuse() };
  }

  /** Its rules are about the other members of its groups, so it has to be out of them meanwhile. */
  #outOfGroups<Result>(prepare: () => Result): Result {
    const { state } = this.context;
    const { tenant = null, affinity } = state.snapshot.workloads[this.position]!;
    const join = (change: number) => {
      for (const member of [
        { node: this.#source, tenant, affinity },
        ...state.chargesOn(this.position),
      ]) {
        if (member.node !== undefined)
          for (const rule of member.affinity)
            state.load.groups.add(member.tenant, rule, member.node, change);
      }
    };
    join(-1);
    try {
      return prepare();
    } finally {
      join(1);
    }
  }
}

export type Attempt =
  { readonly placed: Placed; readonly charge: Charge } | { readonly refusal: Refusal };
