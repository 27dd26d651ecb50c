import { createHash, createHmac } from 'node:crypto';
import type { LoggedRequest } from '@berth/connector-kit/test-server';

const AUTHORIZATION =
  /^SDK-HMAC-SHA256 Access=(\S+), SignedHeaders=(\S+), Signature=([\da-f]{64})$/;

export interface Account {
  readonly accessKey: string;
  readonly secretKey: string;
  /** Makes the access key a temporary one. */
  readonly securityToken?: string;
  readonly token: string;
}

/** Works byte by byte on what was received, and shares no code with the connector's signer. */
function respell(sent: string): string {
  return [...Buffer.from(decodeURIComponent(sent))]
    .map((byte) => {
      const character = String.fromCharCode(byte);
      if (/[\w.~-]/.test(character)) return character;
      return `%${byte.toString(16).padStart(2, '0').toUpperCase()}`;
    })
    .join('');
}

function canonicalRequest(request: LoggedRequest, signedNames: readonly string[]): string {
  const [path = '', query = ''] = request.target.split('?');
  const pairs = query
    .split('&')
    .filter(Boolean)
    .map((pair) => pair.split('=').map(respell))
    .sort(([a = ''], [b = '']) => Buffer.from(a).compare(Buffer.from(b)));
  let text = `${request.method}\n${path.replace(/[^/]+/g, respell).replace(/\/?$/, '/')}\n`;
  text += `${pairs.map(([key, value = '']) => `${key}=${value}`).join('&')}\n`;
  for (const name of signedNames) text += `${name}:${String(request.headers[name])}\n`;
  text += `\n${signedNames.join(';')}\n`;
  return text + createHash('sha256').update(request.body).digest('hex');
}

/** Why Huawei Cloud's gateway would turn the request away. */
export function authenticationProblem(
  request: LoggedRequest,
  account: Account,
  now: number,
  signatureSeconds = 900,
) {
  const { headers } = request;
  if (headers['x-auth-token'] !== undefined) {
    return headers['x-auth-token'] === account.token ? undefined : 'decrypt token fail';
  }
  const [, accessKey, names = '', signature] =
    AUTHORIZATION.exec(headers.authorization ?? '') ?? [];
  if (accessKey === undefined) return 'x-auth-token not found';
  if (accessKey !== account.accessKey) return `ak ${accessKey} not exist`;
  if (headers['x-security-token'] !== account.securityToken) return 'invalid security token';

  const signedNames = names.split(';').sort();
  const required = ['host', 'x-sdk-date', ...(account.securityToken ? ['x-security-token'] : [])];
  const unsigned = required.find((name) => !signedNames.includes(name));
  if (unsigned) return `${unsigned} is not signed`;
  const date = String(headers['x-sdk-date']);
  const signedAt = Date.parse(date.replace(/^(\d{4})(\d\d)(\d\dT\d\d)(\d\d)/, '$1-$2-$3:$4:'));
  if (!(Math.abs(now - signedAt) <= signatureSeconds * 1000)) return 'signature expired';

  const canonical = canonicalRequest(request, signedNames);
  const digest = createHash('sha256').update(canonical).digest('hex');
  const hmac = createHmac('sha256', account.secretKey).update(
    `SDK-HMAC-SHA256\n${date}\n${digest}`,
  );
  if (hmac.digest('hex') === signature) return undefined;
  return `verify aksk signature fail, canonical_request: ${canonical.replaceAll('\n', '|')}`;
}
