import { BerthError } from '@berth/sdk';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { GqlExecutionContext, type GqlContextType } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { hasRole, mention, refuseTenant, type Role } from '../access/principal.js';
import type { RequestContext } from './context.js';

/** Says who may call an operation. One that lacks it is only for admins. */
export const Access = Reflector.createDecorator<{ role: Role; forTenants: boolean }>();
const ADMINS_ONLY = { role: 'ADMIN', forTenants: false } as const;

@Injectable()
export class RoleGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    if (context.getType<GqlContextType>() !== 'graphql') return true;
    const graphql = GqlExecutionContext.create(context);
    const { principal } = graphql.getContext<RequestContext>();
    const { fieldName } = graphql.getInfo<GraphQLResolveInfo>();
    const access = this.reflector.get(Access, context.getHandler()) ?? ADMINS_ONLY;
    const { role: needed, forTenants } = access;
    if (!forTenants) refuseTenant(principal, fieldName);
    if (hasRole(principal, needed)) return true;
    throw new BerthError(
      'FORBIDDEN',
      `${fieldName} needs the role ${needed}; ${mention(principal)} is ${principal.role}.`,
    );
  }
}
