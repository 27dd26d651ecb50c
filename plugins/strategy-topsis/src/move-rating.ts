import type { Candidates, NodeLoads, Rating } from '@berth/scoring';
import type { Column, Movables } from '@berth/sdk';
import { factorOf } from './closeness.js';
import type { CriterionWeights } from './criteria.js';
import { MoveCriteria, type Survey } from './move-criteria.js';

/** One criterion, normalised and weighted. */
class Axis {
  readonly #survey: Survey;
  readonly #factor: number;

  constructor(survey: Survey, weight: number) {
    this.#survey = survey;
    this.#factor = factorOf(weight, survey);
  }

  squaredToBest(value: number): number {
    const distance = this.#factor * (value - this.#survey.best);
    return distance * distance;
  }

  squaredToWorst(value: number): number {
    const distance = this.#factor * (this.#survey.worst - value);
    return distance * distance;
  }
}

/**
 * Rates a move by its closeness, negated so that lower is better. Building it is the first pass,
 * over every candidate; the second looks only at the movables whose best values could win.
 */
export class MoveRating implements Rating {
  readonly #cpu: MoveCriteria;
  readonly #memory: MoveCriteria;
  readonly #axes: Record<keyof CriterionWeights, Axis>;
  readonly #ratings: Float64Array;

  constructor(
    nodes: NodeLoads,
    movables: Movables,
    candidates: Candidates,
    weights: CriterionWeights,
  ) {
    const cpu = new MoveCriteria(nodes.counted, {
      used: nodes.usedCpuCores,
      total: nodes.cpuCores,
      source: movables.node,
      amount: movables.cpuCores,
    });
    const memory = new MoveCriteria(nodes.counted, {
      used: nodes.usedMemoryMiB,
      total: nodes.memoryMiB,
      source: movables.node,
      amount: movables.memoryMiB,
    });
    for (const movable of candidates.movables) {
      const targets = candidates.targets(movable);
      if (targets.length === 0) continue;
      cpu.survey(movable, targets);
      memory.survey(movable, targets);
    }

    this.#cpu = cpu;
    this.#memory = memory;
    this.#axes = {
      typicalCpu: new Axis(cpu.typical, weights.typicalCpu),
      peakCpu: new Axis(cpu.peak, weights.peakCpu),
      typicalMemory: new Axis(memory.typical, weights.typicalMemory),
      peakMemory: new Axis(memory.peak, weights.peakMemory),
    };
    this.#ratings = new Float64Array(nodes.counted.length);
  }

  /** Lowering any criterion raises the closeness, so no target beats the best of each. */
  floor(movable: number): number {
    const cpu = this.#cpu;
    const memory = this.#memory;
    if (cpu.peak.bestOf[movable] === Infinity) return Infinity;
    return -this.#closeness(
      cpu.typical.bestOf[movable]!,
      cpu.peak.bestOf[movable]!,
      memory.typical.bestOf[movable]!,
      memory.peak.bestOf[movable]!,
    );
  }

  rate(movable: number, targets: Column): Float64Array {
    for (let position = 0; position < targets.length; position++) {
      const node = targets[position]!;
      this.#ratings[position] = -this.#closeness(
        this.#cpu.typicalAfter(movable, node),
        this.#cpu.peakAfter(movable, node),
        this.#memory.typicalAfter(movable, node),
        this.#memory.peakAfter(movable, node),
      );
    }
    return this.#ratings;
  }

  #closeness(typicalCpu: number, peakCpu: number, typicalMemory: number, peakMemory: number) {
    const axes = this.#axes;
    const toBest = Math.sqrt(
      axes.typicalCpu.squaredToBest(typicalCpu) +
        axes.peakCpu.squaredToBest(peakCpu) +
        axes.typicalMemory.squaredToBest(typicalMemory) +
        axes.peakMemory.squaredToBest(peakMemory),
    );
    const toWorst = Math.sqrt(
      axes.typicalCpu.squaredToWorst(typicalCpu) +
        axes.peakCpu.squaredToWorst(peakCpu) +
        axes.typicalMemory.squaredToWorst(typicalMemory) +
        axes.peakMemory.squaredToWorst(peakMemory),
    );
    return toWorst === 0 ? 0 : toWorst / (toWorst + toBest);
  }
}
