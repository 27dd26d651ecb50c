import { Button, Menu, type ButtonProps } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { usePlanChoices } from '../../api/plan-choices';
import { useIsOperator } from '../../api/viewer';
import { Dialog } from '../../ui/dialog';
import { Hint } from '../../ui/page';
import { Loaded } from '../../ui/states';
import { Notice } from '../../ui/status';
import { useSearch } from '../../ui/use-search';
import { formSearch, paramsOf, type Preset } from './address';
import { PlanForm } from './plan-form';
import { PLAN_NAMES, REQUESTS, type PlanName } from './requests';

/** The others are in a menu. */
const WITH_BUTTON: readonly PlanName[] = ['rebalance', 'evacuate', 'maintain'];

function useOpenForm() {
  const [search] = useSearchParams();
  const navigate = useNavigate();
  return (plan: PlanName, preset?: Preset) =>
    void navigate(formSearch(plan, preset, search), { preventScrollReset: true });
}

type Props = ButtonProps & { plan: PlanName; preset?: Preset; children: ReactNode };

/** Opens a form, on a page that has `PlanButtons`. From any other, link to `planFormPath`. */
export function PlanButton({ plan, preset, ...button }: Props) {
  const open = useOpenForm();
  return useIsOperator() && <Button onClick={() => open(plan, preset)} {...button} />;
}

function MorePlans({ clusterId }: { clusterId: string }) {
  const open = useOpenForm();
  const opener = useRef<HTMLButtonElement>(null);
  const cluster = usePlanChoices(clusterId).data;
  const offered = PLAN_NAMES.filter(
    (name) => !WITH_BUTTON.includes(name) && !(cluster && REQUESTS[name].obstacle?.(cluster)),
  );
  function choose(name: PlanName) {
    // The dialog gives the focus back to what had it, and the menu is gone by then.
    opener.current?.focus();
    open(name);
  }
  return (
    <Menu position="bottom-end" width={280} shadow="md">
      <Menu.Target>
        <Button ref={opener} rightSection={<ChevronDown size={14} />}>
          More plans
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {offered.map((name) => (
          <Menu.Item key={name} onClick={() => choose(name)}>
            {REQUESTS[name].label} <Hint>{REQUESTS[name].purpose}</Hint>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function PlanDialog({ clusterId, name }: { clusterId: string; name: PlanName }) {
  const [, update] = useSearch();
  const choices = usePlanChoices(clusterId);
  const request = REQUESTS[name];
  const close = () =>
    update(Object.fromEntries(['plan', ...paramsOf(request)].map((param) => [param, undefined])));
  return (
    <Dialog title={request.title} onClose={close}>
      {useIsOperator() ? (
        <Loaded query={choices}>
          {(cluster) => <PlanForm {...{ clusterId, cluster, request }} />}
        </Loaded>
      ) : (
        <Notice tone="plain">Only an operator can make a plan. Send this address to one.</Notice>
      )}
    </Dialog>
  );
}

/** A cluster's buttons for every kind of plan, and the form that the address names. */
export function PlanButtons({ clusterId }: { clusterId: string }) {
  const [search] = useSearchParams();
  const opened = PLAN_NAMES.find((name) => name === search.get('plan'));
  return (
    <>
      {WITH_BUTTON.map((name) => (
        <PlanButton key={name} plan={name}>
          {REQUESTS[name].label}
        </PlanButton>
      ))}
      {useIsOperator() && <MorePlans clusterId={clusterId} />}
      {opened && <PlanDialog key={`${clusterId} ${opened}`} clusterId={clusterId} name={opened} />}
    </>
  );
}
