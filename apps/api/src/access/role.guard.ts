import { BerthError } from '@berth/sdk';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { GqlExecutionContext, type GqlContextType } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import type { RequestContext } from '../graphql/context.js';
import { ROLES, type Role } from './principal.js';

/** The least role that a query or mutation needs. Without it, only an admin may call it. */
export const Needs = Reflector.createDecorator<Role>();

@Injectable()
export class RoleGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    if (context.getType<GqlContextType>() !== 'graphql') return true;
    const graphql = GqlExecutionContext.create(context);
    const { name, role } = graphql.getContext<RequestContext>().principal;
    const needed =
      this.reflector.getAllAndOverride(Needs, [context.getHandler(), context.getClass()]) ??
      'ADMIN';
    if (ROLES.indexOf(role) >= ROLES.indexOf(needed)) return true;
    const { fieldName } = graphql.getInfo<GraphQLResolveInfo>();
    throw new BerthError(
      'FORBIDDEN',
      `${fieldName} needs the role ${needed}; the token "${name}" is ${role}.`,
    );
  }
}
