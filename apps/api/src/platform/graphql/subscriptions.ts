import type { IncomingMessage } from 'node:http';
import { BerthError } from '@berth/sdk';
import type { GraphQLWsSubscriptionsConfig } from '@nestjs/graphql';
import { GraphQLError } from 'graphql';
import type { Context } from 'graphql-ws';
import type { Logger } from 'pino';
import { WebSocket, WebSocketServer, type ServerOptions } from 'ws';
import type { Authenticator } from '../access/authenticator.js';
import { refusalOnSocket } from './admission.js';
import type { RequestContext } from './context.js';
import { describeError } from './errors.js';

/** A socket is read before its token is, so it gets far less than an HTTP body. */
const MAX_MESSAGE_BYTES = 1024 * 1024;
/** A peer that does not answer the closing handshake must not keep a server from stopping. */
const CLOSE_TIMEOUT_MS = 1000;
const TRY_AGAIN_LATER = 1013;

/** Browsers cannot set a header on a socket, so the token may also come in `connectionParams`. */
function authorizationOf({ connectionParams = {}, extra }: Context): string | undefined {
  const given = connectionParams['authorization'] ?? connectionParams['Authorization'];
  return typeof given === 'string'
    ? given
    : (extra as { request: IncomingMessage }).request.headers.authorization;
}

/** A socket closes itself on a bad frame. graphql-ws would also print a stack trace, outside the log. */
function socketLoggingTo(log: Logger) {
  return class extends WebSocket {
    override emit(event: string | symbol, ...details: unknown[]): boolean {
      if (event !== 'error') return super.emit(event, ...details);
      log.debug({ err: details[0] }, 'A WebSocket failed');
      return true;
    }
  };
}

/** GraphQL over WebSocket. Every operation is authenticated afresh, as over HTTP. */
export function subscriptionOptions(
  path: string,
  authenticator: Authenticator,
  log: Logger,
): GraphQLWsSubscriptionsConfig {
  const contexts = new WeakMap<Context, RequestContext>();
  const authenticate = async (socket: Context) => {
    const authorization = authorizationOf(socket);
    contexts.set(socket, {
      principal: await authenticator.authenticate(authorization),
      authorization,
    });
  };
  return {
    server: new WebSocketServer({
      path,
      noServer: true,
      WebSocket: socketLoggingTo(log),
      maxPayload: MAX_MESSAGE_BYTES,
      closeTimeout: CLOSE_TIMEOUT_MS,
    } as ServerOptions),
    onConnect: (socket) =>
      authenticate(socket).then(
        () => true,
        (error: unknown) => {
          // A plain refusal would tell the client that its token is bad.
          if (error instanceof BerthError && error.code === 'SIGN_IN_UNAVAILABLE')
            (socket.extra as { socket: WebSocket }).socket.close(TRY_AGAIN_LATER, error.code);
          return false;
        },
      ),
    onSubscribe: (socket, _id, payload) =>
      refusalOnSocket(socket, payload) ??
      authenticate(socket).catch((error: unknown) => {
        const { message, extensions } = describeError(error, log);
        return [new GraphQLError(message, { extensions })];
      }),
    context: (socket: Context) => ({ ...contexts.get(socket) }),
  } as GraphQLWsSubscriptionsConfig;
}
