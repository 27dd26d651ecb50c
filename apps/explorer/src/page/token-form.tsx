import { useState } from 'react';

interface TokenFormProps {
  readonly refused: boolean;
  readonly onSubmit: (token: string) => void;
}

export function TokenForm({ refused, onSubmit }: TokenFormProps) {
  const [token, setToken] = useState('');
  return (
    <main className="token-page">
      <form action={() => onSubmit(token)}>
        <h1>Berth API explorer</h1>
        {refused && <p role="alert">Berth refused that token. It may be mistyped or revoked.</p>}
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
