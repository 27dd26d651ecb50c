import { BerthError } from '@berth/sdk';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { GqlExecutionContext, type GqlContextType } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { hasRole, refuseTenant, type Role } from '../access/principal.js';
import type { RequestContext } from './context.js';

/** The least role that a query or mutation needs. Without it, only an admin may call it. */
export const Needs = Reflector.createDecorator<Role>();

/** Opens an operation to tokens that are limited to a tenant. It must then show them nothing of the others. */
export const ForTenants = Reflector.createDecorator<void, true>({ transform: () => true });

@Injectable()
export class RoleGuard implements CanActivate {
  constructor(private readonly reflector: Reflector) {}

  canActivate(context: ExecutionContext): boolean {
    if (context.getType<GqlContextType>() !== 'graphql') return true;
    const graphql = GqlExecutionContext.create(context);
    const { principal } = graphql.getContext<RequestContext>();
    const { name, role } = principal;
    const { fieldName } = graphql.getInfo<GraphQLResolveInfo>();
    if (!this.reflector.get(ForTenants, context.getHandler())) refuseTenant(principal, fieldName);
    const needed =
      this.reflector.getAllAndOverride(Needs, [context.getHandler(), context.getClass()]) ??
      'ADMIN';
    if (hasRole(principal, needed)) return true;
    throw new BerthError(
      'FORBIDDEN',
      `${fieldName} needs the role ${needed}; the token "${name}" is ${role}.`,
    );
  }
}
