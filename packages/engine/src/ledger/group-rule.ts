import type { AffinityRule, SpreadRule } from '@berth/sdk';

/** An affinity rule, or a spread rule or a host port in the same form. */
export interface GroupRule extends Omit<AffinityRule, 'mode'> {
  readonly mode: AffinityRule['mode'] | 'spread';
  readonly spread?: SpreadRule;
  readonly port?: string;
}
