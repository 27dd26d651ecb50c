import { deflateSync, gzipSync } from 'node:zlib';
import type { LoggedRequest, Reply } from '@berth/connector-kit/test-server';

const COMPRESS_OVER_BYTES = 1024;

const JSON_HEADERS = { 'content-type': 'application/json;charset=UTF-8' };

export function success(data: unknown): Reply {
  return { status: 200, body: JSON.stringify({ data }), headers: JSON_HEADERS };
}

/** Ends a request with an error reply. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    reason: string,
    readonly errors?: Readonly<Record<string, string>>,
  ) {
    super(reason);
  }

  toReply(): Reply {
    const { status, message: reason, errors } = this;
    if (status === 401 || status >= 595) return { status, reason };
    const body = JSON.stringify({ data: null, message: `${reason}\n`, errors });
    return { status, reason, body, headers: JSON_HEADERS };
  }
}

/** Compresses a long reply, and closes the connection after an error, as pveproxy does. */
export function asPveproxySends(reply: Reply, request: LoggedRequest): Reply {
  const { status, body } = reply;
  const headers = { ...reply.headers, ...(status >= 400 && { connection: 'close' }) };
  const encoding = ['gzip', 'deflate'].find((name) =>
    request.headers['accept-encoding']?.includes(name),
  );
  if (!encoding || typeof body !== 'string' || body.length <= COMPRESS_OVER_BYTES)
    return { ...reply, headers };
  const compressed = (encoding === 'gzip' ? gzipSync : deflateSync)(body);
  return { ...reply, body: compressed, headers: { ...headers, 'content-encoding': encoding } };
}
