import { GraphiQL } from 'graphiql';
import { useMemo, useState } from 'react';
import { exampleOperations } from '../examples.js';
import { createFetcher } from './fetcher.js';
import { TokenForm } from './token-form.js';
import { storedToken, storeToken } from './token.js';

const exampleTabs = exampleOperations.map(({ query }) => ({ query }));

export function Explorer() {
  const [token, setToken] = useState(storedToken);
  const [refused, setRefused] = useState(false);

  function changeToken(next: string | undefined) {
    storeToken(next);
    setToken(next);
    setRefused(next === undefined);
  }

  // GraphiQL reads the schema again whenever the fetcher changes.
  const fetcher = useMemo(() => {
    return token ? createFetcher(token, () => changeToken(undefined)) : undefined;
  }, [token]);

  if (!fetcher) return <TokenForm refused={refused} onSubmit={changeToken} />;
  return (
    <GraphiQL
      fetcher={fetcher}
      defaultTabs={exampleTabs}
      defaultEditorToolsVisibility={false}
      // Its history keeps typed headers, and so tokens, which must not reach localStorage.
      storage={sessionStorage}
    >
      <GraphiQL.Logo>Berth</GraphiQL.Logo>
    </GraphiQL>
  );
}
