// Sends the replies that a `ReplyMeter` has followed, over HTTP.
import { Readable } from 'node:stream';
import type { ApolloServerPlugin, GraphQLRequestListener } from '@apollo/server';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Logger } from 'pino';
import { whenSent } from '../streams.js';
import { nextTurn, Pace } from '../pace.js';
import { isLong } from './admission.js';
import type { RequestContext } from './context.js';
import { describeRefusal, retryAfterOf } from './errors.js';
import type { ReplyMeter } from './reply-meter.js';

const MAX_STALL_SECONDS = 60;

declare module 'fastify' {
  interface FastifyRequest {
    meter: ReplyMeter | undefined;
    /** It takes the place of the text that Apollo gives. */
    longReply: Awaited<ReturnType<ReplyMeter['finish']>> | undefined;
  }
}

/** Nest adds `req` to the context. */
type HttpContext = RequestContext & { readonly req: FastifyRequest };

export function replyPlugin(log: Logger): ApolloServerPlugin<HttpContext> {
  const takeTurn = async ({
    source,
    contextValue,
  }: {
    source: string;
    contextValue: HttpContext;
  }) => {
    if (isLong(source)) await nextTurn(contextValue.principal.key);
  };
  const listener: GraphQLRequestListener<HttpContext> = {
    parsingDidStart: takeTurn,
    validationDidStart: takeTurn,
    async willSendResponse({ contextValue: { reply, req }, response: { body, http } }) {
      if (body.kind !== 'single') return;
      if (reply.refusal) body.singleResult = describeRefusal(reply.refusal, log);
      const { errors, data } = body.singleResult;
      const retryAfter = errors && retryAfterOf(errors);
      if (retryAfter) http.headers.set('retry-after', retryAfter);
      if (reply.isShort || reply.refusal) return;
      req.longReply = await reply.finish({ errors, data }, () => req.raw.socket.destroy());
      body.singleResult = {};
      // A server that is stopping may have answered for it meanwhile.
      if (!req.meter) req.longReply.release();
    },
  };
  return { requestDidStart: () => Promise.resolve(listener) };
}

async function* inSlices(chunks: readonly Buffer[], pace: Pace) {
  for (const chunk of chunks) {
    await pace.rest();
    yield chunk;
  }
}

export function sendLongReplies(fastify: FastifyInstance): void {
  fastify.decorateRequest('meter').decorateRequest('longReply');
  fastify.addHook('onSend', (request, reply, payload, done) => {
    const { meter, longReply } = request;
    request.meter = request.longReply = undefined;
    meter?.close();
    if (!longReply) return done(null, payload);
    whenSent(reply, MAX_STALL_SECONDS, longReply.release);
    reply.header('content-length', longReply.bytes);
    const chunks = inSlices(longReply.chunks, new Pace(request.principal.key));
    done(null, Readable.from(chunks, { objectMode: false }));
  });
}
