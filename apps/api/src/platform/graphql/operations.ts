// Decorators that bind a method to the schema's operation of the same name. They check the method's
// arguments and result against the types that the build generates from schema.graphql.
import * as nest from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import type { MutationResolvers, QueryResolvers, ResolversTypes } from '../../generated/schema.js';
import type { Principal, Role } from '../access/principal.js';
import type { RequestContext } from './context.js';
import { Access } from './role.guard.js';

type Method<Resolver> = Resolver extends (
  parent: never,
  args: infer Args,
  ...rest: never[]
) => infer Result
  ? (principal: Principal, args: Args, context: RequestContext, info: GraphQLResolveInfo) => Result
  : never;

interface Subscriptions {
  actionChanged(parent: never, args: unknown): Promise<AsyncIterable<ResolversTypes['Action']>>;
}

function operation<Resolvers>(bind: (name: string) => MethodDecorator) {
  /** `role` is the least that may call it. With `forTenants`, it must show a tenant nothing of the others. */
  return (role: Role, { forTenants = false } = {}) =>
    <Name extends keyof Resolvers & string>(
      target: Record<NoInfer<Name>, Method<Resolvers[Name]>>,
      name: Name,
      descriptor: PropertyDescriptor,
    ): void => {
      [nest.Context('principal'), nest.Args(), nest.Context(), nest.Info()].forEach(
        (inject, position) => inject(target, name, position),
      );
      Access({ role, forTenants })(target, name, descriptor);
      bind(name)(target, name, descriptor);
    };
}

export const Query = operation<QueryResolvers>(nest.Query);
export const Mutation = operation<MutationResolvers>(nest.Mutation);
export const Subscription = operation<Subscriptions>((name) =>
  nest.Subscription(name, { resolve: (value: unknown) => value }),
);
