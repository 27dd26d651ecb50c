import type { DecisionKind, StrategyInput } from '@berth/client';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Cluster } from '../api/clusters';
import { paths } from '../paths';
import { StrategyPicker } from '../strategy/strategy-picker';
import { ChangeForm } from '../ui/dialog';
import type { Typed } from '../ui/form';
import { Hint } from '../ui/page';

export interface PlanFormProps {
  cluster: Cluster;
}

interface Props {
  /** Offers the strategies of this kind. Left out, the plan takes none. */
  kind: DecisionKind | undefined;
  plan: (
    strategy: StrategyInput | undefined,
    typed: Typed,
  ) => Promise<Record<string, { id: string }>>;
  disabled?: boolean;
  children: ReactNode;
}

export function PlanForm({ kind, plan, disabled, children }: Props) {
  const navigate = useNavigate();
  const [strategy, setStrategy] = useState<StrategyInput>();
  return (
    <ChangeForm
      submit="Make the plan"
      change={(typed) => plan(kind && strategy, typed)}
      onDone={(reply) => navigate(paths.plan(Object.values(reply)[0]!.id))}
      disabled={disabled}
    >
      {children}
      {kind && <StrategyPicker kind={kind} value={strategy} onChange={setStrategy} />}
      <Hint>This only makes a plan. Nothing changes until you have read it and executed it.</Hint>
    </ChangeForm>
  );
}
