import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Dispatcher } from 'undici';

export interface HttpReply {
  /** What messages call the request, such as `GET /v1/nodes`. */
  readonly call: string;
  readonly status: number;
  readonly statusText: string;
  /** By lower-case name. */
  readonly headers: Readonly<Record<string, string | undefined>>;
  readonly text: string;
}

/** Undefined when the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The limit applies after decompression, since a small reply can unpack to any size. */
export async function readReply(
  call: string,
  { statusCode: status, statusText, headers: given, body }: Dispatcher.ResponseData,
  maxBytes: number,
): Promise<HttpReply> {
  const headers = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, String(value)]),
  );
  // A failure in the pipeline also ends the loop below, which is where it is thrown.
  const plain =
    headers['content-encoding'] === 'gzip' ? pipeline(body, createGunzip(), () => {}) : body;
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of plain as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error(`the reply is larger than ${maxBytes} bytes`);
    chunks.push(chunk);
  }
  return {
    call,
    status,
    statusText,
    headers,
    text: new TextDecoder().decode(Buffer.concat(chunks)),
  };
}
