// The registry of questions. To add one, write it in a folder beside this file and list it here.
import { balanceStorage } from './balance-storage/balance-storage.js';
import { consolidate } from './consolidate/consolidate.js';
import { evacuate } from './evacuate/evacuate.js';
import { maintain } from './maintain/maintain.js';
import { place } from './place/place.js';
import type { PlanQuestion, Question } from './question.js';
import { rebalance } from './rebalance/rebalance.js';
import { scaleIn } from './scale-in/scale-in.js';
import { scaleOut } from './scale-out/scale-out.js';

const plans = {
  REBALANCE: rebalance,
  EVACUATE: evacuate,
  MAINTAIN: maintain,
  SCALE_IN: scaleIn,
  SCALE_OUT: scaleOut,
  CONSOLIDATE: consolidate,
  BALANCE_STORAGE: balanceStorage,
};
const all = { PLACE: place, ...plans };

export type Kind = keyof typeof all;
export type PlanKind = keyof typeof plans;
export type InputOf<Asked extends Kind> = Parameters<(typeof all)[Asked]['answer']>[2];
export type ResultOf<Asked extends Kind> = ReturnType<(typeof all)[Asked]['failure']>;
export type AnswerOf<Asked extends Kind> = ResultOf<Asked>['answer'];

export const QUESTIONS: { readonly [Asked in Kind]: Question<InputOf<Asked>, ResultOf<Asked>> } =
  all;
export const PLANS: {
  readonly [Asked in PlanKind]: PlanQuestion<InputOf<Asked>, ResultOf<Asked>>;
} = plans;
