import { createHash, createHmac } from 'node:crypto';
import { compareIds } from '@berth/sdk';

const ALGORITHM = 'SDK-HMAC-SHA256';
/** Huawei's gateway refuses a request whose `X-Sdk-Date` is further than this from its own clock. */
export const SIGNATURE_MS = 15 * 60_000;

export interface SignedParts {
  readonly method: string;
  readonly url: URL;
  /** By lower-case name. All are signed, and so is the URL's host. */
  readonly headers: Readonly<Record<string, string>> & { readonly 'x-sdk-date': string };
  readonly body: string;
}

const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');

/** Spares only letters, digits and `-_.~`. */
export function percentEncode(text: string): string {
  return encodeURIComponent(text).replace(
    /[!'()*]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

const byName = ([a]: [string, string], [b]: [string, string]) => compareIds(a, b);

/** The value of `X-Sdk-Date`, such as 20260101T000000Z. */
export function sdkDate(time: Date): string {
  return time.toISOString().replace(/[-:]|\.\d+/g, '');
}

/** The `Authorization` header of Huawei Cloud's AK/SK scheme. */
export function authorization(parts: SignedParts, accessKey: string, secretKey: string): string {
  const { method, url, body } = parts;
  const segments = url.pathname.replace(/\/$/, '').split('/').map(decodeURIComponent);
  const query = [...url.searchParams].sort(byName).map((pair) => pair.map(percentEncode).join('='));
  const headers = Object.entries({ ...parts.headers, host: url.host }).sort(byName);
  const names = headers.map(([name]) => name).join(';');
  const canonical = [
    method,
    `${segments.map(percentEncode).join('/')}/`,
    query.join('&'),
    headers.map(([name, value]) => `${name}:${value}\n`).join(''),
    names,
    sha256(body),
  ].join('\n');
  const signature = createHmac('sha256', secretKey)
    .update([ALGORITHM, parts.headers['x-sdk-date'], sha256(canonical)].join('\n'))
    .digest('hex');
  return `${ALGORITHM} Access=${accessKey}, SignedHeaders=${names}, Signature=${signature}`;
}
