import { fetchSignedIn, pathTo } from '@berth/browser-session';
import type { GraphiQLProps } from 'graphiql';

/** An Authorization header typed in GraphiQL's editor wins, so that another role can be tried. */
export const fetcher: GraphiQLProps['fetcher'] = async (operation, options) => {
  const headers = new Headers(options?.headers);
  headers.set('content-type', 'application/json');
  const send = headers.has('authorization') ? fetch : fetchSignedIn;
  const body = JSON.stringify(operation);
  const response = await send(pathTo('graphql'), { method: 'POST', headers, body });
  return response.json().catch(() => ({
    errors: [{ message: `The server answered HTTP ${response.status}, and not with JSON.` }],
  }));
};
