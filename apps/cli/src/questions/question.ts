import { selectionOf, type DecisionFlags } from '../decide/flags.js';
import type { Plan } from '../plan/plan.js';

export interface PlanFlags extends DecisionFlags {
  readonly allowLocalDisks?: boolean;
  readonly allowContainerRestarts?: boolean;
  readonly execute?: boolean;
  readonly allowPartial?: boolean;
}

export interface Question {
  readonly kind: Plan['kind'];
  /** The part of the input that only this kind has. */
  readonly fields: object;
}

/** The input of the kind's GraphQL mutation. */
export async function planInputOf(
  { fields }: Question,
  flags: PlanFlags,
  clusterId: string,
  usualStrategy: () => string | Promise<string>,
): Promise<object> {
  const strategy = await selectionOf(flags, usualStrategy);
  return { clusterId, ...fields, strategy, idempotencyKey: flags.idempotencyKey };
}
