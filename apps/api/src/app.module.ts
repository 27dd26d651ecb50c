import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER, APP_GUARD } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { ScheduleModule } from '@nestjs/schedule';
import { TypeOrmModule } from '@nestjs/typeorm';
import type { DataSource } from 'typeorm';
import { ActionsModule } from './features/actions/actions.module.js';
import { AuditModule } from './features/audit/audit.module.js';
import { BacktestsModule } from './features/backtests/backtests.module.js';
import { ClustersModule } from './features/clusters/clusters.module.js';
import { DecisionsModule } from './features/decisions/decisions.module.js';
import { FindingsModule } from './features/findings/findings.module.js';
import { MonitoringModule } from './features/monitoring/monitoring.module.js';
import { PlacementModule } from './features/placement/placement.module.js';
import { PlansModule } from './features/plans/plans.module.js';
import { RemovedClustersModule } from './features/removed-clusters/removed-clusters.module.js';
import { ReplicasModule } from './features/replicas/replicas.module.js';
import { ReservationsModule } from './features/reservations/reservations.module.js';
import { SchedulesModule } from './features/schedules/schedules.module.js';
import { SearchModule } from './features/search/search.module.js';
import { TenantsModule } from './features/tenants/tenants.module.js';
import { TokensModule } from './features/tokens/tokens.module.js';
import { WorkloadsModule } from './features/workloads/workloads.module.js';
import { WebhooksModule } from './features/webhooks/webhooks.module.js';
import { Authenticator } from './platform/access/authenticator.js';
import { graphqlOptions } from './platform/graphql/graphql-options.js';
import { RoleGuard } from './platform/graphql/role.guard.js';
import { ErrorFilter } from './platform/http/error.filter.js';
import { Runtime } from './platform/runtime.js';
import { Leases } from './store/leases/leases.js';
import { Database } from './store/postgres/database.js';
import { StuckSessions } from './store/postgres/stuck-sessions.js';
import { findLiveTokens, noteTokenUse } from './store/repositories/tokens.js';

@Module({
  imports: [
    TokensModule,
    ClustersModule,
    WorkloadsModule,
    TenantsModule,
    ReservationsModule,
    DecisionsModule,
    PlacementModule,
    PlansModule,
    ActionsModule,
    WebhooksModule,
    SchedulesModule,
    FindingsModule,
    SearchModule,
    RemovedClustersModule,
    ReplicasModule,
    AuditModule,
    BacktestsModule,
    MonitoringModule,
  ],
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
        {
          provide: Authenticator,
          inject: [Database],
          useFactory: ({ sql }: Database) =>
            new Authenticator(runtime, {
              find: (hashes) => findLiveTokens(sql, hashes),
              noteUse: (id, at) => noteTokenUse(sql, id, at),
            }),
        },
        Leases,
        StuckSessions,
      ],
      exports: [Runtime, Database, Authenticator, Leases],
    };
  }
}
