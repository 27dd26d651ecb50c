import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { ScheduleModule } from '@nestjs/schedule';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { DataSource } from 'typeorm';
import { Authenticator } from './platform/access/authenticator.js';
import { ActionsModule } from './features/actions/actions.module.js';
import { AuditModule } from './features/audit/audit.module.js';
import { BacktestsModule } from './features/backtests/backtests.module.js';
import { ClustersModule } from './features/clusters/clusters.module.js';
import { Database } from './store/postgres/database.js';
import { StuckSessions } from './platform/stuck-sessions.js';
import { DecisionsModule } from './features/decisions/decisions.module.js';
import { graphqlOptions } from './platform/graphql/graphql-options.js';
import { ErrorFilter } from './platform/http/error.filter.js';
import { HealthController } from './platform/http/health.controller.js';
import { MonitoringModule } from './features/monitoring/monitoring.module.js';
import { PlacementModule } from './features/placement/placement.module.js';
import { PlansModule } from './features/plans/plans.module.js';
import { ReservationsModule } from './features/reservations/reservations.module.js';
import { Runtime } from './platform/runtime.js';
import { SchedulesModule } from './features/schedules/schedules.module.js';
import { TokensModule } from './features/tokens/tokens.module.js';
import { RoleGuard } from './platform/graphql/role.guard.js';
import { Leases } from './platform/leases/leases.js';

@Module({
  imports: [
    TokensModule,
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
  providers: [
    { provide: APP_FILTER, useClass: ErrorFilter },
    { provide: APP_GUARD, useClass: RoleGuard },
  ],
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
          inject: [Runtime, Authenticator],
          useFactory: graphqlOptions,
        }),
      ],
      providers: [
        { provide: Runtime, useValue: runtime },
        Database,
        Authenticator,
        Leases,
        StuckSessions,
      ],
      exports: [Runtime, Database, Authenticator, Leases],
    };
  }
}
