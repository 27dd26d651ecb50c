import { useIsMutating, useMutation } from '@tanstack/react-query';
import type { DecisionRow, Plan } from '../api/decisions';
import { useEvacuation } from '../api/plan-context';
import { berth } from '../api/session';
import { useChain } from './chain';
import { standingOf } from './standing';

const keyOf = (decisionId: string) => ['execute', decisionId];

export function useExecute(decisionId: string) {
  const mutationFn = () => berth().mutate({ execute: { __args: { decisionId }, id: true } });
  return useMutation({ mutationKey: keyOf(decisionId), mutationFn }).mutateAsync;
}

/** The request goes on after its dialog is closed, and until it ends the plan still looks untouched. */
export const useIsExecuting = (decisionId: string) =>
  useIsMutating({ mutationKey: keyOf(decisionId) }) > 0;

function fallbacksOf(id: string, chain: readonly DecisionRow[]): DecisionRow[] {
  return chain
    .filter(({ parentId }) => parentId === id)
    .flatMap((child) => [child, ...fallbacksOf(child.id, chain)]);
}

/** With all that bears on it: the plan's fallbacks, and what is on an evacuation's nodes. */
export function useStanding(plan: Plan) {
  const chain = useChain(plan).data?.map(({ decision }) => decision);
  const evacuation = useEvacuation(plan.id, { enabled: plan.kind === 'EVACUATE' }).data;
  const fallbacks = chain && fallbacksOf(plan.id, chain);
  // The chain is read apart from the plan, and may not have its newest fallback yet.
  const isWhole = ('orders' in plan ? plan.orders : []).every(
    ({ fallbackId }) => fallbackId === null || fallbacks?.some(({ id }) => id === fallbackId),
  );
  return standingOf(plan, { fallbacks: isWhole ? fallbacks : undefined, evacuation });
}
