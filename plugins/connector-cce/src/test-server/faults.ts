import type { Fault as HttpFault, LoggedRequest, Reply } from '@berth/connector-kit/test-server';
import { cceError, gatewayError } from './reply.js';

export type CallName = 'pools' | 'nodes' | 'addons' | 'flavors' | 'scale' | 'delete';

const REPLIES = {
  throttled: gatewayError(429, 'APIGW.0308', 'The throttling threshold has been reached'),
  locked: cceError(429, 'CCE.01429002', 'The resource is locked by another request'),
  unauthorized: cceError(401, 'CCE.01401001', 'Authentication failed'),
  forbidden: cceError(403, 'CCE.01403001', 'The policy does not allow this action'),
  'bad-gateway': { status: 502, body: '<html><body>Bad Gateway</body></html>' },
} satisfies Record<string, Reply>;

const CONNECTIONS = {
  'lost-reply': 'lose-reply',
  'lost-request': 'drop',
  'late-request': 'drop',
  silence: 'hang',
} as const;

export interface Fault {
  readonly call: CallName;
  /**
   * `lost-reply` carries the call out and then drops the connection, `lost-request` drops it first,
   * and `silence` never answers. `late-request` drops the connection and keeps the request for
   * `deliverLate`. Any other outcome is answered in place of the call.
   */
  readonly outcome: keyof typeof REPLIES | keyof typeof CONNECTIONS | Reply;
  /** Default 1. */
  times?: number;
}

const isNamedReply = (outcome: string): outcome is keyof typeof REPLIES => outcome in REPLIES;

/** The fault's `path` is the call's name. A late request is kept in `late`. */
export function toHttpFault(
  { call: path, outcome, times = 1 }: Fault,
  late: LoggedRequest[],
): HttpFault {
  if (typeof outcome !== 'string') return { ...outcome, path, times };
  if (isNamedReply(outcome)) return { ...REPLIES[outcome], path, times };
  const before = (request: LoggedRequest) => outcome === 'late-request' && late.push(request);
  return { path, times, before, connection: CONNECTIONS[outcome] };
}
