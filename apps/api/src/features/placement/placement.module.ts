import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { DecisionsModule } from '../decisions/decisions.module.js';
import { CapacityService } from './capacity.service.js';
import { Regions } from './cluster-selection.js';
import { PlacementResolver } from './placement.resolver.js';
import { PlacementService } from './placement.service.js';

@Module({
  imports: [ClustersModule, DecisionsModule],
  providers: [Regions, PlacementService, CapacityService, PlacementResolver],
})
export class PlacementModule {}
