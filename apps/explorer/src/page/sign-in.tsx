import {
  currentNotice,
  offersProvider,
  setToken as keepToken,
  signInAtProvider,
} from '@berth/browser-session';
import { useEffect, useState } from 'react';

export function SignIn() {
  const [token, setToken] = useState('');
  const [notice, setNotice] = useState(currentNotice);
  const [hasProvider, setHasProvider] = useState(false);
  useEffect(() => void offersProvider().then(setHasProvider), []);
  const leave = (asOtherAccount: boolean) => () =>
    void signInAtProvider({ asOtherAccount }).catch(({ message }: Error) =>
      setNotice({ title: 'Signing in failed.', detail: message }),
    );
  return (
    <main className="token-page">
      <form action={() => keepToken(token)}>
        <h1>Berth API explorer</h1>
        {notice && (
          <p role="alert">
            {notice.title} {notice.detail}
          </p>
        )}
        {hasProvider && (
          <button type="button" onClick={leave(false)}>
            Continue with single sign-on
          </button>
        )}
        {hasProvider && notice?.offersOtherAccount && (
          <button type="button" onClick={leave(true)}>
            Use another account
          </button>
        )}
        <p>
          Open the link that Berth printed when it started, or paste a token. It is kept until you
          sign out or close this tab.
        </p>
        <label htmlFor="token">API token</label>
        <input
          id="token"
          type="password"
          autoComplete="off"
          autoFocus
          required
          pattern="[ -~]+"
          title="A token has only ASCII characters."
          value={token}
          onChange={(event) => setToken(event.target.value.trim())}
        />
        <button type="submit">Continue</button>
      </form>
    </main>
  );
}
