import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { Cluster } from '../api/clusters';
import { paths } from '../paths';
import { ChangeForm } from '../ui/dialog';
import { Hint } from '../ui/page';

export interface PlanFormProps {
  cluster: Cluster;
  close: () => void;
}

/** A number field that is left empty leaves the choice to the policy. */
export const given = (value: number | string) => (value === '' ? undefined : Number(value));

interface Props {
  plan: () => Promise<{ id: string }>;
  close: () => void;
  disabled?: boolean;
  children: ReactNode;
}

export function PlanForm({ plan, children, ...rest }: Props) {
  const navigate = useNavigate();
  return (
    <ChangeForm
      submit="Make the plan"
      change={plan}
      onDone={({ id }) => navigate(paths.plan(id))}
      {...rest}
    >
      {children}
      <Hint>This only makes a plan. Nothing changes until you have read it and executed it.</Hint>
    </ChangeForm>
  );
}
