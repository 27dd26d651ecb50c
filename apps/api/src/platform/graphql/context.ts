import type { Principal } from '../access/principal.js';

export interface RequestContext {
  readonly principal: Principal;
  /** As it was sent, for a subscription to check again as it goes on. */
  readonly authorization: string | undefined;
  /** Operations on a WebSocket have none. */
  readonly requestId?: string;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every request that reaches GraphQL. */
    principal: Principal;
  }
}
