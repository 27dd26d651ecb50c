import type { Principal } from '../access/principal.js';

export interface RequestContext {
  readonly principal: Principal;
}

declare module 'fastify' {
  interface FastifyRequest {
    /** Set on every request that reaches GraphQL. */
    principal: Principal;
  }
}
