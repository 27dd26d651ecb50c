import { Module } from '@nestjs/common';
import { Planner } from '../plans/planner.js';
import { ReservationsModule } from '../reservations/reservations.module.js';
import { DecisionPresenter } from './decision-presenter.js';
import { DecisionsResolver } from './decisions.resolver.js';
import { History } from './history.js';
import { Replayer } from './replayer.js';
import { StrategiesResolver } from './strategies.resolver.js';

@Module({
  imports: [ReservationsModule],
  providers: [History, Planner, Replayer, DecisionPresenter, DecisionsResolver, StrategiesResolver],
  exports: [DecisionPresenter, History, Planner, Replayer],
})
export class DecisionsModule {}
