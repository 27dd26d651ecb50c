import { Checkbox } from '@mantine/core';
import { useState } from 'react';
import { ALL, useRead } from '../api/queries';
import { OperatorDialog } from '../ui/dialog';
import { Page, Panel } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { useSearch } from '../ui/use-search';
import { NewSecret } from './new-secret';
import { TokenForm, type NewToken } from './token-form';
import { TokenTable } from './token-table';

const NO_TOKENS = (
  <Empty title="There are no tokens">
    Give each program and person a token of their own, so that the history says who did what.
  </Empty>
);

export function TokensPage() {
  const [search, update] = useSearch();
  const withRevoked = search.has('revoked');
  const [made, setMade] = useState<readonly NewToken[]>([]);
  const { data, error, refetch } = useRead({ tokens: ALL }, { everyMs: 10_000 });
  const shown = data?.filter(({ revokedAt }) => withRevoked || revokedAt === null).toReversed();
  return (
    <Page
      title="Tokens"
      lead="Who may use the API. The server's own admin token and those who use single sign-on are not listed."
      actions={
        <OperatorDialog label="New token" title="Create a token" variant="filled">
          <TokenForm onMade={(token) => setMade((earlier) => [token, ...earlier])} />
        </OperatorDialog>
      }
    >
      {made.map((token) => (
        <NewSecret
          key={token.id}
          token={token}
          onDone={() => setMade(made.filter((one) => one !== token))}
        />
      ))}
      <Panel
        title="API tokens"
        hint="Newest first"
        actions={
          <Checkbox
            size="xs"
            label="Show revoked tokens"
            checked={withRevoked}
            onChange={({ target }) =>
              update({ revoked: target.checked ? 'yes' : undefined, page: undefined })
            }
          />
        }
      >
        <Loaded query={{ data: shown, error, refetch }} empty={NO_TOKENS}>
          {(tokens) => <TokenTable tokens={tokens} />}
        </Loaded>
      </Panel>
    </Page>
  );
}
