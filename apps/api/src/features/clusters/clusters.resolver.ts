import { Args, Context, Mutation, Query, Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { Needs } from '../../platform/graphql/role.guard.js';
import { ClustersService } from './clusters.service.js';

@Resolver()
export class ClustersResolver {
  constructor(private readonly service: ClustersService) {}

  @Query()
  @Needs('AUDITOR')
  clusters(@Context('principal') principal: Principal) {
    return this.service.list(principal);
  }

  @Query()
  @Needs('AUDITOR')
  cluster(@Context('principal') principal: Principal, @Args('id') id: string) {
    return this.service.get(principal, id);
  }

  @Mutation()
  @Needs('OPERATOR')
  putInventory(
    @Context('principal') principal: Principal,
    @Args('clusterId') clusterId: string,
    @Args('inventory') inventory: unknown,
    @Args('labels') labels: unknown,
  ) {
    return this.service.putInventory(principal, clusterId, inventory, labels);
  }

  @Mutation()
  @Needs('OPERATOR')
  cordonNode(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.service.cordon(principal, args);
  }

  @Mutation()
  @Needs('OPERATOR')
  uncordonNode(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.service.uncordon(principal, args);
  }

  @Mutation()
  @Needs('OPERATOR')
  configureNode(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.service.configureNode(principal, args);
  }

  @Mutation()
  @Needs('OPERATOR')
  clearCooldowns(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.service.clearCooldowns(principal, args);
  }

  @Mutation()
  @Needs('OPERATOR')
  pauseAutomation(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.service.pause(principal, args);
  }

  @Mutation()
  @Needs('OPERATOR')
  resumeAutomation(@Context('principal') principal: Principal, @Args() args: unknown) {
    return this.service.resume(principal, args);
  }
}
