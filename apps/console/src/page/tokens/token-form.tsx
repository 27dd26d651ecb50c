import type { Role } from '@berth/client';
import { MultiSelect, NativeSelect, TextInput } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useState } from 'react';
import { useClusterList } from '../api/clusters';
import { berth } from '../api/session';
import { useViewer } from '../api/viewer';
import { dateTime, words } from '../format';
import { ChangeForm } from '../ui/dialog';
import type { Typed } from '../ui/form';

const DAY_MS = 86_400_000;
const LIFETIMES_IN_DAYS = [7, 30, 90, 365];

const ROLES: Record<Role, string> = {
  AUDITOR: 'Reads, replays, backtests, exports and verifies. It changes no cluster.',
  PLACER: 'Also places workloads, and confirms and releases their reservations.',
  OPERATOR: 'Also pushes inventories, cordons nodes, and makes and executes plans.',
  ADMIN: 'Also manages tokens, and deletes pushed clusters.',
};

export interface NewToken {
  readonly id: string;
  readonly name: string;
  readonly secret: string;
}

/** Each value is a time, or empty for never. A token that expires cannot make one that outlasts it. */
function expiriesUntil(latest: string | null) {
  const now = Date.now();
  const usual = LIFETIMES_IN_DAYS.map((days) => ({
    value: new Date(now + days * DAY_MS).toISOString(),
    label: `In ${days} days`,
  }));
  if (latest === null) return [...usual, { value: '', label: 'Never' }];
  const earlier = usual.filter(({ value }) => Date.parse(value) < Date.parse(latest));
  return [...earlier, { value: latest, label: `With your own, ${dateTime(latest)}` }];
}

export function TokenForm({ onMade }: { onMade: (token: NewToken) => void }) {
  const viewer = useViewer();
  const [role, setRole] = useInputState<Role>('AUDITOR');
  const [clusterIds, setClusterIds] = useState(viewer.clusterIds ?? []);
  const [expiries] = useState(() =>
    expiriesUntil(viewer.kind === 'TOKEN' ? viewer.expiresAt : null),
  );
  const known = useClusterList().data?.map(({ id }) => id) ?? [];

  // The secret goes to the page from here, so that it is shown even if the dialog was closed meanwhile.
  async function create({ name = '', tenant, expiresAt }: Typed) {
    const input = {
      name: name.trim(),
      role,
      clusterIds: clusterIds.length > 0 ? clusterIds : null,
      tenant: tenant?.trim() || null,
      expiresAt: expiresAt || null,
    };
    const { createToken } = await berth().mutate({
      createToken: { __args: { input }, secret: true, token: { id: true, name: true } },
    });
    onMade({ ...createToken.token, secret: createToken.secret });
  }

  return (
    <ChangeForm submit="Create the token" change={create}>
      <TextInput
        data-autofocus
        name="name"
        label="Name"
        description="The history records it as the actor of all that the token does."
        required
        withAsterisk={false}
      />
      <NativeSelect
        label="Role"
        description={ROLES[role]}
        data={Object.keys(ROLES).map((value) => ({ value, label: words(value) }))}
        value={role}
        onChange={setRole}
      />
      <MultiSelect
        label="Clusters"
        placeholder={
          clusterIds.length === 0 && !viewer.clusterIds ? 'All, also those added later' : undefined
        }
        searchable
        nothingFoundMessage="No cluster matches"
        data={viewer.clusterIds ?? known}
        value={clusterIds}
        onChange={setClusterIds}
      />
      {(role === 'AUDITOR' || role === 'PLACER') && (
        <TextInput
          name="tenant"
          label="Tenant"
          description="The token then acts for this tenant alone, and learns nothing of the others."
          placeholder="All"
        />
      )}
      <NativeSelect
        name="expiresAt"
        label="Expires"
        data={expiries}
        defaultValue={(expiries[2] ?? expiries.at(-1))?.value}
      />
    </ChangeForm>
  );
}
