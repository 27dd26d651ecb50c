import type pg from 'pg';
import type { DataSource, EntityManager, ObjectLiteral, ObjectType, Repository } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import { PostgresQueryRunner } from 'typeorm/driver/postgres/PostgresQueryRunner.js';
import { reaching, sqlOn, type Sql } from './sql.js';

/** Raw SQL and TypeORM's repositories, both on the pool or both in one transaction. */
export interface Session extends Sql {
  repository<Entity extends ObjectLiteral>(entity: ObjectType<Entity>): Repository<Entity>;
}

/** Sends TypeORM's statements over a connection that Berth manages, and reports outages as raw SQL does. */
class BorrowedRunner extends PostgresQueryRunner {
  constructor(
    dataSource: DataSource,
    private readonly client: pg.Pool | pg.PoolClient,
  ) {
    super(dataSource.driver as PostgresDriver, 'master');
  }

  override connect() {
    return Promise.resolve(this.client);
  }

  override query(...statement: Parameters<PostgresQueryRunner['query']>) {
    return reaching(super.query(...statement));
  }
}

export function sessionOn(dataSource: DataSource, client: pg.Pool | pg.PoolClient): Session {
  // A placement's transaction uses no repository, so the manager is made on first use.
  let manager: EntityManager | undefined;
  const repository: Session['repository'] = (entity) => {
    manager ??= dataSource.createEntityManager(new BorrowedRunner(dataSource, client));
    return manager.getRepository(entity);
  };
  return Object.assign(sqlOn(client), { repository });
}
