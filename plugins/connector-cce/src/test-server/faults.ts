import { cceError, gatewayError, type Reply } from './reply.js';

export type CallName = 'pools' | 'nodes' | 'addons' | 'flavors' | 'scale';

const REPLIES = {
  throttled: gatewayError(429, 'APIGW.0308', 'The throttling threshold has been reached'),
  locked: cceError(429, 'CCE.01429002', 'The resource is locked by another request'),
  unauthorized: cceError(401, 'CCE.01401001', 'Authentication failed'),
  forbidden: cceError(403, 'CCE.01403001', 'The policy does not allow this action'),
  'bad-gateway': { status: 502, body: '<html><body>Bad Gateway</body></html>' },
} satisfies Record<string, Reply>;

type Mishap = 'lost-reply' | 'lost-request' | 'late-request' | 'silence';

export interface Fault {
  readonly call: CallName;
  /**
   * `lost-reply` carries the call out and then drops the connection, `lost-request` drops it first,
   * and `silence` never answers. `late-request` drops the connection and keeps the request for
   * `deliverLate`. Any other outcome is answered in place of the call.
   */
  readonly outcome: keyof typeof REPLIES | Mishap | Reply;
  /** Default 1. */
  times?: number;
}

const isNamedReply = (outcome: Fault['outcome']): outcome is keyof typeof REPLIES =>
  typeof outcome === 'string' && outcome in REPLIES;

/** Uses up one turn of the first fault that is waiting for this call. */
export function takeOutcome(faults: Fault[], call: CallName) {
  const fault = faults.find((waiting) => waiting.call === call);
  if (!fault) return undefined;
  fault.times = (fault.times ?? 1) - 1;
  if (fault.times <= 0) faults.splice(faults.indexOf(fault), 1);
  const { outcome } = fault;
  return isNamedReply(outcome) ? REPLIES[outcome] : outcome;
}
