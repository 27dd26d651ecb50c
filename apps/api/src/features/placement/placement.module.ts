import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { CapacityResolver } from './capacity.resolver.js';
import { ClusterSelection } from './cluster-selection.js';
import { PlacementResolver } from './placement.resolver.js';

@Module({
  imports: [ClustersModule, DecisionsModule, TenantsModule],
  providers: [ClusterSelection, CapacityResolver, PlacementResolver],
})
export class PlacementModule {}
