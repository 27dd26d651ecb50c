import type { Selected, Token as FullToken } from '@berth/client';
import type { ALL } from '../api/queries';
import { berth } from '../api/session';
import { useViewer } from '../api/viewer';
import { words } from '../format';
import { DataTable } from '../ui/data-table';
import { ChangeForm, OperatorDialog } from '../ui/dialog';
import { Hint } from '../ui/page';
import { Notice, Tag } from '../ui/status';
import { Ago, Timestamp } from '../ui/time';

type Token = Selected<FullToken, typeof ALL>;

const SOON_MS = 7 * 86_400_000;

const timeLeft = ({ expiresAt }: Token) =>
  expiresAt ? Date.parse(expiresAt) - Date.now() : Infinity;

function Validity({ token }: { token: Token }) {
  const end = token.revokedAt ?? token.expiresAt;
  if (end === null) return 'Never';
  const left = timeLeft(token);
  const warning =
    left <= 0 ? <Tag tone="bad">Expired</Tag> : left < SOON_MS && <Tag tone="warn">Soon</Tag>;
  return (
    <>
      <Timestamp at={end} /> {token.revokedAt ? <Tag tone="plain">Revoked</Tag> : warning}
    </>
  );
}

function Revoke({ token: { id, name, tenant, lastUsedAt } }: { token: Token }) {
  const viewer = useViewer();
  const revoke = () => berth().mutate({ revokeToken: { __args: { id }, id: true } });
  return (
    <OperatorDialog label="Revoke" title={`Revoke the token "${name}"?`}>
      <ChangeForm submit="Revoke the token" danger change={revoke}>
        <div>
          Its next request is refused, and this cannot be undone.
          {tenant !== null && ' The reservations that it has not confirmed expire.'}{' '}
          {lastUsedAt && (
            <>
              It was last used <Ago at={lastUsedAt} />.
            </>
          )}
        </div>
        {viewer.kind === 'TOKEN' && viewer.name === name && (
          <Notice tone="warn">You are signed in with this token, and will be signed out.</Notice>
        )}
      </ChangeForm>
    </OperatorDialog>
  );
}

export function TokenTable({ tokens }: { tokens: readonly Token[] }) {
  return (
    <DataTable
      label="Tokens"
      rows={tokens}
      rowKey={({ id }) => id}
      pageSize={25}
      pageParam="page"
      columns={[
        {
          title: 'Name',
          cell: ({ name, createdAt, createdBy }) => (
            <>
              <strong>{name}</strong>
              <Hint>
                Made <Timestamp at={createdAt} /> by {createdBy}
              </Hint>
            </>
          ),
        },
        {
          title: 'Role',
          cell: ({ role, tenant }) => (
            <>
              {words(role)}
              {tenant !== null && <Hint>for {tenant}</Hint>}
            </>
          ),
        },
        { title: 'Clusters', cell: ({ clusterIds }) => clusterIds?.join(', ') ?? 'All' },
        { title: 'Expires', cell: (token) => <Validity token={token} /> },
        {
          title: 'Last used',
          cell: ({ lastUsedAt }) => (lastUsedAt ? <Ago at={lastUsedAt} /> : 'No use recorded'),
        },
        {
          title: 'Action',
          width: 90,
          cell: (token) => !token.revokedAt && <Revoke token={token} />,
        },
      ]}
    />
  );
}
