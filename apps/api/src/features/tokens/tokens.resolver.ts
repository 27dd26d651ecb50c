import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { ForTenants, Needs } from '../../platform/graphql/role.guard.js';
import { TokensService } from './tokens.service.js';

@Resolver()
@Needs('ADMIN')
export class TokensResolver {
  constructor(private readonly service: TokensService) {}

  @Query()
  @Needs('AUDITOR')
  @ForTenants()
  viewer(@Context('principal') principal: Principal) {
    return principal;
  }

  @Query()
  tokens(@Context('principal') principal: Principal) {
    return this.service.list(principal);
  }

  @Mutation()
  createToken(@Context('principal') principal: Principal, @Args('input') input: unknown) {
    return this.service.create(principal, input);
  }

  @Mutation()
  revokeToken(@Context('principal') principal: Principal, @Args('id') id: string) {
    return this.service.revoke(principal, id);
  }
}
