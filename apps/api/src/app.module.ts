import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { ScheduleModule } from '@nestjs/schedule';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { DataSource } from 'typeorm';
import { AccessModule } from './access/access.module.js';
import { Authenticator } from './access/authenticator.js';
import { ActionsModule } from './actions/actions.module.js';
import { AuditModule } from './audit/audit.module.js';
import { BacktestsModule } from './backtests/backtests.module.js';
import { ClustersModule } from './clusters/clusters.module.js';
import { Database } from './database/database.js';
import { StuckSessions } from './database/stuck-sessions.js';
import { DecisionsModule } from './decisions/decisions.module.js';
import { graphqlOptions } from './graphql/graphql-options.js';
import { ErrorFilter } from './http/error.filter.js';
import { HealthController } from './http/health.controller.js';
import { MonitoringModule } from './monitoring/monitoring.module.js';
import { PlacementModule } from './placement/placement.module.js';
import { PlansModule } from './plans/plans.module.js';
import { ReservationsModule } from './reservations/reservations.module.js';
import { Runtime } from './runtime.js';
import { SchedulesModule } from './schedules/schedules.module.js';

@Module({
  imports: [
    AccessModule,
    ClustersModule,
    ReservationsModule,
    DecisionsModule,
    PlacementModule,
    PlansModule,
    ActionsModule,
    SchedulesModule,
    AuditModule,
    BacktestsModule,
    MonitoringModule,
  ],
  controllers: [HealthController],
  providers: [{ provide: APP_FILTER, useClass: ErrorFilter }],
})
export class AppModule {
  /** `dataSource` is open and migrated; the application closes it. */
  static with(runtime: Runtime, dataSource: DataSource): DynamicModule {
    return {
      module: AppModule,
      global: true,
      imports: [
        TypeOrmModule.forRootAsync({
          useFactory: () => dataSource.options,
          dataSourceFactory: () => Promise.resolve(dataSource),
        }),
        ScheduleModule.forRoot(),
        GraphQLModule.forRootAsync<ApolloDriverConfig>({
          driver: ApolloDriver,
          imports: [AccessModule],
          inject: [Runtime, Authenticator],
          useFactory: graphqlOptions,
        }),
      ],
      providers: [{ provide: Runtime, useValue: runtime }, Database, StuckSessions],
      exports: [Runtime, Database],
    };
  }
}
