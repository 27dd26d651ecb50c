// What a strategy's moves are meant to lower.
import { parseInput, z, type Measure } from '@berth/sdk';
import { readAnswer, type Plugins } from '../../plugins/runner.js';
import type { Usage } from '../../policy/policy.js';
import type { Context } from '../../state/context.js';
import { EQUAL_WEIGHTS, figureOf, imbalance, type Imbalance } from '../../state/imbalance.js';
import { formatFigure, printable } from '../../text/format.js';

const objectiveSchema = z.object({ name: z.string().min(1), value: z.number() });

async function ownObjective(context: Context, { runner, strategy }: Plugins) {
  const given = await runner.objective(strategy, context);
  return (
    given &&
    readAnswer('strategy', strategy, () => parseInput(objectiveSchema, given.returned, 'objective'))
  );
}

/** A strategy's own objective, or else the imbalance. */
export class Aim {
  constructor(
    private readonly context: Context,
    readonly usage: Usage,
    /** Undefined when the strategy does not say that it lowers the imbalance. */
    private readonly declared?: Measure,
    readonly own?: { readonly name: string; readonly plugins: Plugins },
  ) {}

  static async of(context: Context, plugins: Plugins, usage: Usage): Promise<Aim> {
    const measure = await plugins.runner.measure(plugins.strategy);
    const own = await ownObjective(context, plugins);
    return new Aim(context, usage, measure, own && { name: printable(own.name), plugins });
  }

  get measure(): Measure {
    return this.declared ?? EQUAL_WEIGHTS;
  }

  get isBalance(): boolean {
    return this.declared !== undefined && this.own === undefined;
  }

  /** Whether the strategy has said what it is after. Only then can a plan be judged by what it gains. */
  get isKnown(): boolean {
    return this.declared !== undefined || this.own !== undefined;
  }

  /** It follows "the". */
  get name(): string {
    return this.own ? `objective "${this.own.name}"` : 'imbalance';
  }

  format(value: number): string {
    return this.own ? String(Number(value.toPrecision(6))) : formatFigure(value);
  }

  imbalance(): Imbalance {
    return imbalance(this.context.state, this.measure, this.usage);
  }

  /** On the state as it is now. Lower is better. */
  async value(): Promise<number> {
    if (!this.own) return figureOf(this.imbalance(), this.measure);
    return (await ownObjective(this.context, this.own.plugins))!.value;
  }
}
