import { renewIfDue } from './provider.js';
import {
  currentAccount,
  currentSession,
  currentToken,
  endSession,
  type Notice,
} from './session.js';

export const REFUSED_TOKEN: Notice = {
  title: 'The token was refused.',
  detail: 'It is mistyped, expired, revoked or for another server.',
};

interface Refusal {
  readonly errors?: readonly { message: string; extensions?: { code?: string } }[];
}

/** Why the session cannot go on, if the reply says so. A refused operation has the status 200. */
async function noticeIn(response: Response): Promise<Notice | undefined> {
  if (response.status !== 401 && response.status !== 403) return undefined;
  const { errors: [error] = [] } = (await response
    .clone()
    .json()
    .catch(() => ({}))) as Refusal;
  if (error?.extensions?.code === 'FORBIDDEN')
    return { title: 'You have no access.', detail: error.message, offersOtherAccount: true };
  if (error?.extensions?.code !== 'UNAUTHENTICATED') return undefined;
  return currentAccount()
    ? { title: 'Your session has ended.', detail: error.message }
    : REFUSED_TOKEN;
}

/** Sends the tab's token, renewed if that is due, and ends the session if Berth refuses it. */
export const fetchSignedIn: typeof fetch = async (url, init) => {
  const session = currentSession();
  await renewIfDue();
  const token = currentToken();
  if (!token || currentSession() !== session) throw new Error('The session has ended.');
  const headers = new Headers(init?.headers);
  headers.set('authorization', `Bearer ${token}`);
  const response = await fetch(url, { ...init, headers });
  const notice = await noticeIn(response);
  // A late reply says nothing of a token that has taken this one's place.
  if (notice && currentToken() === token) endSession(notice);
  return response;
};
