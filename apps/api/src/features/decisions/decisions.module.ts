import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { PlannerModule } from '../planner/planner.module.js';
import { ReservationsModule } from '../reservations/reservations.module.js';
import { DecisionPresenter } from './decision-presenter.js';
import { DecisionsResolver } from './decisions.resolver.js';
import { Evacuations } from './evacuations.js';
import { History } from './history.js';
import { Replayer } from './replayer.js';
import { StrategiesResolver } from './strategies.resolver.js';

@Module({
  imports: [ClustersModule, PlannerModule, ReservationsModule],
  providers: [
    History,
    Replayer,
    Evacuations,
    DecisionPresenter,
    DecisionsResolver,
    StrategiesResolver,
  ],
  exports: [DecisionPresenter, History, Replayer],
})
export class DecisionsModule {}
