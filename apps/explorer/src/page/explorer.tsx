import { currentSession, signOut, watchToken } from '@berth/browser-session';
import { GraphiQL } from 'graphiql';
import { useState, useSyncExternalStore } from 'react';
import { exampleOperations } from '../examples.js';
import { fetcher } from './fetcher.js';
import { SignIn } from './sign-in.js';
import { storageOfSession } from './storage.js';

const exampleTabs = exampleOperations.map((query) => ({ query }));

function Editor() {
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
  return useSyncExternalStore(watchToken, currentSession) ? <Editor /> : <SignIn />;
}
