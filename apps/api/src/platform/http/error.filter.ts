import { BerthError, messageOf, type ErrorCode } from '@berth/sdk';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { GraphQLFormattedError } from 'graphql';
import { RateExceeded } from '../access/rate-limit.js';
import { describeError, retryAfterOf } from '../graphql/errors.js';
import { LimitError } from '../graphql/limit-error.js';
import { Runtime } from '../runtime.js';
import { bodyTooLarge } from './bodies.js';

const STATUS_BY_CODE: Partial<Record<ErrorCode, number>> = { UNAUTHENTICATED: 401, FORBIDDEN: 403 };

function statusOf(error: unknown): number {
  if (error instanceof RateExceeded) return 429;
  if (error instanceof BerthError)
    return STATUS_BY_CODE[error.code] ?? (error.retryable ? 503 : 400);
  if (error instanceof LimitError) return error.extensions['limit'] === 'jsonDepth' ? 400 : 413;
  if (error instanceof HttpException) return error.getStatus();
  // A browser that leaves while it loads a file is no fault of the server's.
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ERR_STREAM_PREMATURE_CLOSE')
    return 400;
  return (error as { statusCode?: number } | undefined)?.statusCode ?? 500;
}

/** Gives a request that fails before GraphQL sees it an error of the same shape as GraphQL's. */
@Catch()
export class ErrorFilter implements ExceptionFilter {
  constructor(private readonly runtime: Runtime) {}

  catch(error: unknown, host: ArgumentsHost): void {
    if (host.getType() !== 'http') throw error;
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const status = statusOf(error);
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    // Closing under a client that is still sending would reset the connection, and lose this reply.
    if (status === 413) reply.removeHeader('connection');
    const errors = [this.#describe(error, status, reply.request)];
    const retryAfter = retryAfterOf(errors);
    if (retryAfter) reply.header('retry-after', retryAfter);
    void reply.status(status).send({ errors });
  }

  #describe(error: unknown, status: number, request: FastifyRequest): GraphQLFormattedError {
    if (error instanceof LimitError) return error.toJSON();
    if (status === 413) return bodyTooLarge(request).toJSON();
    if (error instanceof BerthError || status >= 500) return describeError(error, this.runtime.log);
    return { message: messageOf(error), extensions: { code: 'BAD_REQUEST', retryable: false } };
  }
}
