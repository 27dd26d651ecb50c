import { unescape } from 'node:querystring';
import type { LoggedRequest } from '@berth/connector-kit/test-server';
import { ENDPOINTS, type Endpoint, type Values } from './parameters.js';
import { Refusal } from './reply.js';

const MAX_BODY_BYTES = 512 * 1024;

const NEW_IN_9: readonly Endpoint[] = [
  'GET /cluster/ha/rules',
  'GET /nodes/{node}/capabilities/qemu/migration',
  'GET /nodes/{node}/lxc/{vmid}/migrate',
];

const ROUTES = (Object.keys(ENDPOINTS) as Endpoint[]).map((endpoint) => ({
  endpoint,
  pattern: new RegExp(`^${endpoint.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}/?$`),
}));

export function route(
  method: string,
  path: string,
  version: 8 | 9,
): { endpoint: Endpoint; inPath: Values } {
  for (const { endpoint, pattern } of ROUTES) {
    const match = pattern.exec(`${method} ${path}`);
    if (!match || (version === 8 && NEW_IN_9.includes(endpoint))) continue;
    const parts = Object.entries(match.groups ?? {});
    return {
      endpoint,
      inPath: Object.fromEntries(parts.map(([name, part]) => [name, unescape(part)])),
    };
  }
  throw new Refusal(501, `Method '${method} ${path}' not implemented`);
}

function parseJsonBody(body: string): Values {
  try {
    return Object.fromEntries(
      Object.entries(JSON.parse(body) as object).map(([name, value]) => [
        name,
        String(typeof value === 'boolean' ? Number(value) : value),
      ]),
    );
  } catch {
    throw new Refusal(400, 'malformed JSON body');
  }
}

export function parseBody({ headers, method, body }: LoggedRequest): Values {
  if (headers['transfer-encoding']) throw new Refusal(501, 'chunked bodies are not supported');
  const length = Number(headers['content-length'] ?? 0);
  if (length === 0) return {};
  if (method !== 'POST' && method !== 'PUT') throw new Refusal(501, `${method} takes no body`);
  if (length > MAX_BODY_BYTES) throw new Refusal(501, 'the body is too large');
  const type = headers['content-type']?.split(';')[0] ?? 'application/x-www-form-urlencoded';
  if (type === 'application/json') return parseJsonBody(body);
  if (type !== 'application/x-www-form-urlencoded') {
    throw new Refusal(506, `the content type ${type} is not supported`);
  }
  return Object.fromEntries(new URLSearchParams(body));
}
