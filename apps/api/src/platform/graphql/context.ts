import type { Principal } from '../access/principal.js';
import type { CostCheck } from './query-limits.js';
import type { ReplyMeter } from './reply-meter.js';

export interface RequestContext {
  readonly principal: Principal;
  /** As it was sent, for a subscription to check again as it goes on. */
  readonly authorization: string | undefined;
  /** Operations on a WebSocket have none. */
  readonly requestId?: string;
  readonly reply: ReplyMeter;
  /** Given when the cost is within the limit only if the cluster is small. */
  readonly checkCost: CostCheck | undefined;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every request that reaches GraphQL. */
    principal: Principal;
  }
}
