import { Module } from '@nestjs/common';
import { ClustersModule } from '../clusters/clusters.module.js';
import { BacktestRunner } from './backtest-runner.js';
import { BacktestsResolver } from './backtests.resolver.js';

@Module({ imports: [ClustersModule], providers: [BacktestRunner, BacktestsResolver] })
export class BacktestsModule {}
