import { useNavigate } from 'react-router';
import { berth } from '../../api/session';
import { paths } from '../../paths';
import type { Request } from './requests';

/** Makes a plan, and gives its id. */
export async function askForPlan({ mutation }: Request, input: object): Promise<string> {
  // Every such mutation has this shape. The input is put together from fields, so the server checks it.
  const selection = { [mutation]: { __args: { input }, id: true } } as {
    rebalance: { __args: { input: { clusterId: string } }; id: true };
  };
  return Object.values(await berth().mutate(selection))[0]!.id;
}

/** The plan takes its form's place in the browser's history, so Back does not open the form again. */
export function useOpenPlan() {
  const navigate = useNavigate();
  return (id: string) => navigate(paths.plan(id), { replace: true });
}
