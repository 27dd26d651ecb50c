import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from './principal.js';
import { ForTenants, Needs } from './role.guard.js';
import { TokensService } from './tokens.service.js';

@Resolver()
@Needs('ADMIN')
export class AccessResolver {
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
