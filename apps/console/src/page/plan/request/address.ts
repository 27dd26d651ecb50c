import type { StrategyInput } from '@berth/client';
import { paths } from '../../paths';
import { joinList, valuesOf, type Values } from './fields';
import { PLAN_NAMES, REQUESTS, type PlanName, type Request } from './requests';

export type Preset = Readonly<Record<string, string | readonly string[] | undefined>>;

export const paramsOf = ({ fields }: Request) => [
  ...fields.map(({ param }) => param),
  'strategy',
  'options',
];

/** The search that opens a form, on top of what the page's address holds already. */
export function formSearch(plan: PlanName, preset: Preset = {}, kept?: URLSearchParams): string {
  const search = new URLSearchParams(kept);
  search.set('plan', plan);
  for (const [param, value] of Object.entries(preset))
    if (value) search.set(param, typeof value === 'string' ? value : joinList(value));
  return `?${search.toString()}`;
}

/** Such as `/clusters/fra1?plan=evacuate&nodes=a,b`. */
export const planFormPath = (clusterId: string, plan: PlanName, preset?: Preset) =>
  paths.cluster(clusterId) + formSearch(plan, preset);

export const strategyValues = (strategy: StrategyInput | null | undefined): Values => ({
  strategy: strategy?.name,
  options: strategy?.options == null ? undefined : JSON.stringify(strategy.options),
});

/** Options that are not JSON give way to the defaults, which the form then shows. */
export function strategyIn({ strategy: name, options = '{}' }: Values): StrategyInput | undefined {
  if (!name) return undefined;
  try {
    return { name, options: JSON.parse(options) as unknown };
  } catch {
    return { name, options: {} };
  }
}

/** The form that asks the same as a stored plan did, if the form can say all of that. */
export function pathToAskAgain(plan: { kind: string; clusterId: string; request: unknown }) {
  const name = PLAN_NAMES.find((one) => REQUESTS[one].kind === plan.kind)!;
  const { strategy, ...own } = plan.request as { strategy?: StrategyInput | null };
  const values = valuesOf(REQUESTS[name].fields, { ...own, clusterId: null, idempotencyKey: null });
  return values && planFormPath(plan.clusterId, name, { ...values, ...strategyValues(strategy) });
}
