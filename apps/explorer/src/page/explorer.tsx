import { currentToken, setToken, signOut, watchToken } from '@berth/browser-session';
import { GraphiQL } from 'graphiql';
import { useMemo, useState, useSyncExternalStore } from 'react';
import { exampleOperations } from '../examples.js';
import { createFetcher } from './fetcher.js';
import { storageOfSession } from './storage.js';
import { TokenForm } from './token-form.js';

const exampleTabs = exampleOperations.map((query) => ({ query }));

/** The entry in the tab's history carries this across the reload that follows. */
const REFUSED = 'refused';

function refuse(): void {
  history.replaceState(REFUSED, '');
  setToken(undefined);
}

function signIn(token: string): void {
  history.replaceState(null, '');
  setToken(token);
}

function Editor({ token }: { token: string }) {
  // GraphiQL reads the schema again whenever the fetcher changes.
  const fetcher = useMemo(() => createFetcher(token, refuse), [token]);
  const [storage] = useState(storageOfSession);
  return (
    <GraphiQL
      fetcher={fetcher}
      defaultTabs={exampleTabs}
      defaultEditorToolsVisibility={false}
      storage={storage}
    >
      <GraphiQL.Logo>
        Berth
        <button type="button" className="sign-out" onClick={signOut}>
          Sign out
        </button>
      </GraphiQL.Logo>
    </GraphiQL>
  );
}

export function Explorer() {
  const token = useSyncExternalStore(watchToken, currentToken);
  if (token) return <Editor token={token} />;
  return <TokenForm refused={history.state === REFUSED} onSubmit={signIn} />;
}
