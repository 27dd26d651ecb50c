import type { IncomingMessage } from 'node:http';
import { Readable } from 'node:stream';
import { BerthError } from '@berth/sdk';
import type { GraphQLWsSubscriptionsConfig } from '@nestjs/graphql';
import { GraphQLError, type ExecutionResult } from 'graphql';
import { MessageType, type Context, type SubscribePayload } from 'graphql-ws';
import type { Logger } from 'pino';
import { WebSocket, WebSocketServer, type ServerOptions } from 'ws';
import type { Authenticator } from '../access/authenticator.js';
import { nextTurn } from '../pace.js';
import { requireRoomOnSocket } from './admission.js';
import type { RequestContext } from './context.js';
import { describeError, describeRefusal, formatError } from './errors.js';
import { checkLimits } from './query-limits.js';
import { ReplyMeter, type ReplyBudgets } from './reply-meter.js';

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

function asGraphqlError({ message, extensions }: ReturnType<typeof describeError>): GraphQLError {
  return new GraphQLError(message, { extensions });
}

/** graphql-ws would serialise it in one go, so it is sent from here, as one message of many frames. */
async function sendLongReply(socket: Context, id: string, reply: ReplyMeter, payload: object) {
  const { socket: connection } = socket.extra as { socket: WebSocket };
  const message = { id, type: MessageType.Next, payload };
  const { chunks, release } = await reply.finish(message, () => connection.terminate());
  // The client may have completed the operation meanwhile.
  if (!(id in socket.subscriptions)) return release();
  for (const [at, chunk] of chunks.entries()) {
    const fin = at === chunks.length - 1;
    connection.send(chunk, { binary: false, fin }, fin ? release : undefined);
  }
}

/** GraphQL over WebSocket. Every operation is authenticated afresh, as over HTTP. */
export function subscriptionOptions(
  path: string,
  authenticator: Authenticator,
  budgets: ReplyBudgets,
  log: Logger,
): GraphQLWsSubscriptionsConfig {
  const contexts = new WeakMap<SubscribePayload, RequestContext>();

  async function admit(socket: Context, payload: SubscribePayload): Promise<void> {
    requireRoomOnSocket(socket);
    const authorization = authorizationOf(socket);
    const principal = await authenticator.admit(authorization);
    // One packet can hold many operations, and each is parsed and validated anew.
    await nextTurn(principal.key);
    const checkCost = checkLimits(payload);
    const reply = new ReplyMeter(budgets, principal.key);
    contexts.set(payload, { principal, authorization, reply, checkCost });
  }

  /** Gives what graphql-ws is to send in place of the result, if anything. */
  async function conclude(socket: Context, id: string, reply: ReplyMeter, result: ExecutionResult) {
    if (reply.refusal) {
      const refused = describeRefusal(reply.refusal, log);
      return { ...refused, errors: refused.errors.map(asGraphqlError) };
    }
    if (reply.isShort) return undefined;
    const errors = result.errors?.map((error) => {
      const { extensions, ...described } = error.toJSON();
      const coded = { ...described, extensions: { code: 'INTERNAL_SERVER_ERROR', ...extensions } };
      return formatError(coded, error, log);
    });
    await sendLongReply(socket, id, reply, { errors, data: result.data });
    return Readable.from([])[Symbol.asyncIterator]();
  }

  return {
    server: new WebSocketServer({
      path,
      noServer: true,
      WebSocket: socketLoggingTo(log),
      maxPayload: MAX_MESSAGE_BYTES,
      closeTimeout: CLOSE_TIMEOUT_MS,
    } as ServerOptions),
    onConnect: (socket) =>
      authenticator.authenticate(authorizationOf(socket)).then(
        () => true,
        (error: unknown) => {
          // A plain refusal would tell the client that its token is bad.
          if (error instanceof BerthError && error.code === 'SIGN_IN_UNAVAILABLE')
            (socket.extra as { socket: WebSocket }).socket.close(TRY_AGAIN_LATER, error.code);
          return false;
        },
      ),
    onSubscribe: (socket, _id, payload) =>
      admit(socket, payload).catch((error: unknown) => [
        error instanceof GraphQLError ? error : asGraphqlError(describeError(error, log)),
      ]),
    context: (_socket: Context, _id: string, payload: SubscribePayload) => contexts.get(payload),
    onOperation(
      socket: Context,
      id: string,
      payload: SubscribePayload,
      _args: unknown,
      result: ExecutionResult,
    ) {
      const { reply } = contexts.get(payload)!;
      return conclude(socket, id, reply, result).finally(() => reply.close());
    },
  } as GraphQLWsSubscriptionsConfig;
}
