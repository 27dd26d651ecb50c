// What a strategy's moves are meant to lower.
import { parseInput, z, type Measure, type PeakMeasure } from '@berth/sdk';
import type { Goal } from '../../ledger/move.js';
import { readAnswer, type Plugins } from '../../plugins/runner.js';
import type { Usage } from '../../policy/policy.js';
import { busiestLoadsOf, goesByHours } from '../../state/busy-hours.js';
import type { Context } from '../../state/context.js';
import {
  EQUAL_WEIGHTS,
  figureOf,
  imbalance,
  loadsOf,
  type Imbalance,
} from '../../state/imbalance.js';
import { peakOf, sharesOf, type Shares } from '../../state/peak.js';
import { formatFigure, formatLoad, printable } from '../../text/format.js';

const objectiveSchema = z.object({ name: z.string().min(1), value: z.number() });

async function ownObjective(context: Context, { runner, strategy }: Plugins) {
  const given = await runner.objective(strategy, context);
  return (
    given &&
    readAnswer('strategy', strategy, () => parseInput(objectiveSchema, given.returned, 'objective'))
  );
}

/** A strategy's own objective, the peak load, or else the imbalance. */
export class Aim {
  constructor(
    private readonly context: Context,
    readonly usage: Usage,
    /** Undefined when the strategy does not say that it lowers the imbalance or the peak. */
    private readonly declared?: Measure | PeakMeasure,
    readonly own?: { readonly name: string; readonly plugins: Plugins },
  ) {}

  static async of(context: Context, plugins: Plugins, usage: Usage): Promise<Aim> {
    const measure = await plugins.runner.measure(plugins.strategy);
    const own = await ownObjective(context, plugins);
    return new Aim(context, usage, measure, own && { name: printable(own.name), plugins });
  }

  /** How the imbalance is reported, whatever the strategy is after. */
  get measure(): Measure {
    return this.declared?.objective === 'peak' ? EQUAL_WEIGHTS : (this.declared ?? EQUAL_WEIGHTS);
  }

  /** Given when the strategy lowers the peak. */
  get peak(): PeakMeasure | undefined {
    return this.declared?.objective === 'peak' && !this.own ? this.declared : undefined;
  }

  /** Given when the engine can judge a move without the strategy, and so again just before it starts. */
  get goal(): Goal | undefined {
    if (this.own || !this.declared) return undefined;
    return { ...(this.peak ? { objective: 'peak' } : this.measure), usage: this.usage };
  }

  get isBalance(): boolean {
    return this.goal !== undefined && !this.peak;
  }

  /** Whether the strategy has said what it is after. Only then can a plan be judged by what it gains. */
  get isKnown(): boolean {
    return this.declared !== undefined || this.own !== undefined;
  }

  /** It follows "the". */
  get name(): string {
    return this.own ? `objective "${this.own.name}"` : this.peak ? 'peak load' : 'imbalance';
  }

  format(value: number): string {
    return this.own
      ? String(Number(value.toPrecision(6)))
      : this.peak
        ? formatLoad(value)
        : formatFigure(value);
  }

  imbalance(): Imbalance {
    return imbalance(this.context.state, this.measure, this.usage);
  }

  /** A strategy that lowers the peak is judged by each node's busiest hour, where that is known. */
  get goesByHours(): boolean {
    return this.peak !== undefined && goesByHours(this.context.state, this.usage);
  }

  loads() {
    return (this.goesByHours ? busiestLoadsOf : loadsOf)(this.context.state, this.usage);
  }

  shares(): Shares {
    return sharesOf(this.context.state, this.loads());
  }

  /** The same, whatever other hours bring. */
  sharesNow(): Shares {
    return sharesOf(this.context.state, loadsOf(this.context.state, this.usage));
  }

  /** On the state as it is now. Lower is better. */
  async value(): Promise<number> {
    if (this.own) return (await ownObjective(this.context, this.own.plugins))!.value;
    return this.peak
      ? (peakOf(this.context.state, this.shares())?.load ?? 0)
      : figureOf(this.imbalance(), this.measure);
  }
}
