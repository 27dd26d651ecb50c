// An export or a verification takes as long as the history is, so `fetch`'s time limits do not suit.
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { json } from 'node:stream/consumers';
import { BerthError, messageOf, z, type ErrorCode } from '@berth/sdk';
import { findTarget, remedyFor, type ServerFlags, type Target } from '../client/target.js';

const faultSchema = z.object({ message: z.string(), extensions: z.object({ code: z.string() }) });
const refusalSchema = z.object({ errors: z.tuple([faultSchema], z.unknown()) });

/** A GET, or with a body a POST. `path` is beside the GraphQL endpoint. */
export async function send(
  { endpoint, token }: Target,
  path: string,
  body?: object,
): Promise<IncomingMessage> {
  const request = (endpoint.protocol === 'https:' ? httpsRequest : httpRequest)(
    new URL(path, endpoint),
    {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${token}`,
        ...(body && { 'content-type': 'application/json' }),
      },
    },
  );
  try {
    const [response] = (await once(request.end(body && JSON.stringify(body)), 'response')) as [
      IncomingMessage,
    ];
    // From here on the response reports a broken connection.
    request.on('error', () => {});
    return response;
  } catch (error) {
    const reason = messageOf(error) || (error as NodeJS.ErrnoException).code;
    throw new Error(`No answer from ${endpoint.origin} (${reason}). ${remedyFor(String(reason))}`);
  }
}

/** The error for a reply that is not the one that was asked for. */
export function refusalOf(
  { endpoint, tokenSource }: Target,
  { statusCode, headers }: IncomingMessage,
  body: unknown,
): Error {
  const fault = refusalSchema.safeParse(body).data?.errors[0];
  if (!fault)
    return new Error(
      `${endpoint.origin} answered HTTP ${statusCode}, and not as a Berth server does; check --url.`,
    );
  const code = fault.extensions.code as ErrorCode;
  const remark = code === 'UNAUTHENTICATED' ? ` (the token came from ${tokenSource})` : '';
  const wait = headers['retry-after']
    ? ` (it may work if you try again in ${headers['retry-after']} s)`
    : '';
  return new BerthError(code, fault.message + remark + wait);
}

export const bodyOf = (response: IncomingMessage) => json(response).catch(() => undefined);

/** The reply to a GET, for the caller to read and then destroy. */
export async function download(
  flags: ServerFlags,
  path: string,
  contentType: string,
): Promise<IncomingMessage> {
  const target = await findTarget(flags);
  const response = await send(target, path);
  const { statusCode, headers } = response;
  if (statusCode === 200 && headers['content-type']?.startsWith(contentType)) return response;
  throw refusalOf(target, response, await bodyOf(response));
}
