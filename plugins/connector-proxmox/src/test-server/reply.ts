import type { IncomingMessage, ServerResponse } from 'node:http';
import { deflateSync, gzipSync } from 'node:zlib';

const COMPRESS_OVER_BYTES = 1024;

export interface Reply {
  readonly status: number;
  readonly reason?: string;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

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

export function send(request: IncomingMessage, response: ServerResponse, reply: Reply): void {
  const plain = Buffer.from(reply.body ?? '');
  const offered = request.headers['accept-encoding'] ?? '';
  const encoding =
    plain.length > COMPRESS_OVER_BYTES
      ? ['gzip', 'deflate'].find((name) => offered.includes(name))
      : undefined;
  const body = encoding ? (encoding === 'gzip' ? gzipSync : deflateSync)(plain) : plain;
  response.writeHead(reply.status, reply.reason?.replace(/[^ -~]/g, '?'), {
    ...reply.headers,
    'content-length': body.length,
    ...(encoding && { 'content-encoding': encoding }),
    ...(reply.status >= 400 && { connection: 'close' }),
  });
  response.end(body);
}
