import { Group } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { Hand } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router';
import type { MaintenancePlan } from '../api/decisions';
import { useAbilities, useMaintenance } from '../api/plan-context';
import { berth } from '../api/session';
import { paths } from '../paths';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { Notice } from '../ui/status';
import { listed } from './describe';
import { ReportForm } from './report-form';

type Service = MaintenancePlan['services'][number];

function ClaimForm({ service }: { service: Service }) {
  // It stays the same if the request has to be sent again.
  const [key] = useState(() => randomId('console-'));
  const claim = () =>
    berth().mutate({ claimService: { __args: { id: service.id, key }, id: true } });
  return (
    <ChangeForm submit="Begin" change={claim}>
      Berth reads the cluster again, and refuses if {service.nodeName} has to stay up after all. It
      then notes that you are at work, so that nobody else services the node too.
    </ChangeForm>
  );
}

function HandOver({ service }: { service: Service }) {
  const { nodeName, claimedBy, staying } = service;
  const byBerth = useAbilities(service.clusterId).data?.abilities.shutsDownWorkloads;
  const [stopped, running] = [true, false].map((shutDown) =>
    listed(
      staying.filter((one) => one.shutDown === shutDown).map((one) => one.workloadName),
      20,
    ),
  );
  return (
    <Notice tone="warn" icon={Hand} title={`${nodeName} is handed over.`}>
      {claimedBy === null
        ? 'Begin the service before you take it down, and report when you are done.'
        : `${claimedBy} has begun its service, and is to report when that is done.`}
      {stopped &&
        (byBerth
          ? ` Berth has shut down ${stopped}.`
          : ` See that these are shut down, and start them afterwards: ${stopped}.`)}
      {running && ` Still on it: ${running}.`}
      <Group gap="xs" mt="xs">
        {claimedBy === null && (
          <OperatorDialog
            label="Begin the service"
            title={`Begin the service of ${nodeName}`}
            variant="filled"
          >
            <ClaimForm service={service} />
          </OperatorDialog>
        )}
        <OperatorDialog
          label="Report the service"
          title={`Report the service of ${nodeName}`}
          variant={claimedBy === null ? 'default' : 'filled'}
        >
          <ReportForm action={service} />
        </OperatorDialog>
      </Group>
    </Notice>
  );
}

/** What a maintenance that is under way needs of someone, or is held by. */
export function MaintenanceNotices({ plan }: { plan: MaintenancePlan }) {
  const latest = useMaintenance(plan.clusterId).data?.maintenance;
  const hold = latest?.decisionId === plan.id && latest.status === 'UNDER_WAY' && latest.reason;
  return (
    <>
      {hold && (
        <Notice tone="warn" title="The maintenance is held.">
          {hold} It starts no move and hands no node over, and goes on by itself afterwards.{' '}
          <Link to={paths.cluster(plan.clusterId)}>Open the cluster</Link>
        </Notice>
      )}
      {plan.services
        .filter(({ status }) => status === 'AWAITING_CLIENT')
        .map((service) => (
          <HandOver key={service.id} service={service} />
        ))}
    </>
  );
}
