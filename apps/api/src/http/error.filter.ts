import { BerthError, messageOf, type ErrorCode } from '@berth/sdk';
import { Catch, HttpException, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { describeError } from '../graphql/errors.js';
import { Runtime } from '../runtime.js';

const STATUS_BY_CODE: Partial<Record<ErrorCode, number>> = { UNAUTHENTICATED: 401, FORBIDDEN: 403 };

function statusOf(error: unknown): number {
  if (error instanceof BerthError)
    return STATUS_BY_CODE[error.code] ?? (error.retryable ? 503 : 400);
  if (error instanceof HttpException) return error.getStatus();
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
    const described =
      error instanceof BerthError || status >= 500
        ? describeError(error, this.runtime.log)
        : { message: messageOf(error), extensions: { code: 'BAD_REQUEST', retryable: false } };
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    void reply.status(status).send({ errors: [described] });
  }
}
