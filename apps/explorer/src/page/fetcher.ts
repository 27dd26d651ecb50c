import type { GraphiQLProps } from 'graphiql';

const ENDPOINT = '../graphql';

/** An Authorization header typed in GraphiQL's editor wins, so that another role can be tried. */
export function createFetcher(token: string, onRefused: () => void): GraphiQLProps['fetcher'] {
  return async (operation, options) => {
    const headers = new Headers(options?.headers);
    const usesOurToken = !headers.has('authorization');
    if (usesOurToken) headers.set('authorization', `Bearer ${token}`);
    headers.set('content-type', 'application/json');

    const body = JSON.stringify(operation);
    const response = await fetch(ENDPOINT, { method: 'POST', headers, body });
    if (response.status === 401 && usesOurToken) onRefused();
    return response.json().catch(() => ({
      errors: [{ message: `The server answered HTTP ${response.status}, and not with JSON.` }],
    }));
  };
}
