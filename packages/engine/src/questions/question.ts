import type { Question as Method, z } from '@berth/sdk';
import type { Plan } from '../plan/steps.js';
import type { PlanTerms } from '../plan/verify.js';
import type { Choice, Plugins } from '../plugins/runner.js';
import type { Context } from '../state/context.js';
import type { NodeVerdict } from './verdict.js';

/** `answer` is plain JSON, and is what is stored. */
export interface Result {
  readonly answer: Plan & { readonly summary: string };
}

/** Something that Berth can be asked to decide. */
export interface Question<Input, Given extends Result> {
  /** Its request, as a client writes it. */
  readonly schema: z.ZodType<Input>;
  /** The method of the strategy that answers it or, where no plugin is asked, the name and version of Berth's own search. */
  readonly method: Method | Choice;
  /** It may leave what it has tried on the state, and throw a `PluginFailure`. */
  answer(context: Context, plugins: Plugins, input: Input): Promise<Given>;
  /** What is stored when a plugin has failed. */
  failure(context: Context, input: Input, summary: string): Given;
}

/** The node that a why-not asks about, and the name or id of a workload if it names one. */
export interface WhyNot {
  readonly node: number;
  readonly workload?: string;
}

/** A question whose answer has steps to carry out. */
export interface PlanQuestion<Input, Given extends Result> extends Question<Input, Given> {
  /** What its steps are verified by. */
  terms(context: Context, input: Input, answer: Given['answer']): PlanTerms;
  /** Goes over a stored answer again. It may leave what it has tried on the state. */
  whyNot(
    context: Context,
    plugins: Plugins,
    input: Input,
    answer: Given['answer'],
    about: WhyNot,
  ): Promise<NodeVerdict[]>;
}
