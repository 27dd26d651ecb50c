import { BerthError } from '@berth/sdk';
import {
  Injectable,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { GqlExecutionContext, type GqlContextType } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { tap } from 'rxjs';
import type { RequestContext } from '../../platform/graphql/context.js';
import { LimitError } from '../../platform/graphql/limit-error.js';
import { Runtime } from '../../platform/runtime.js';
import { Metrics } from './metrics.js';

type Result = { __typename?: string; id?: string; decisionId?: string } | null | undefined;

const decisionIdOf = (result: Result) =>
  result?.__typename?.endsWith('Decision') ? result.id : result?.decisionId;

function codeOf(error: unknown): string {
  if (error instanceof LimitError) return 'LIMIT_EXCEEDED';
  return error instanceof BerthError ? error.code : 'INTERNAL_SERVER_ERROR';
}

/** Times each query and mutation, and logs it without its arguments, which may be large or secret. */
@Injectable()
export class OperationInterceptor implements NestInterceptor {
  constructor(
    private readonly runtime: Runtime,
    private readonly metrics: Metrics,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler<Result>) {
    if (context.getType<GqlContextType>() !== 'graphql') return next.handle();
    const graphql = GqlExecutionContext.create(context);
    const { fieldName: operation, parentType } = graphql.getInfo<GraphQLResolveInfo>();
    const { principal, requestId } = graphql.getContext<RequestContext>();
    const stop = this.metrics.operationSeconds.startTimer({ operation });
    const finish = (code: string, decisionId?: string) => {
      const ms = Math.round(stop({ code }) * 1000);
      const level = parentType.name === 'Mutation' ? 'info' : 'debug';
      this.runtime.log[level](
        { requestId, actor: principal.name, operation, code, ms, decisionId },
        'Answered',
      );
    };
    return next.handle().pipe(
      tap({
        next: (result) => finish('OK', decisionIdOf(result)),
        error: (error: unknown) => finish(codeOf(error)),
      }),
    );
  }
}
