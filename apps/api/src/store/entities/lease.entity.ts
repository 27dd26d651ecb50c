import { Column, Entity, PrimaryColumn } from 'typeorm';

export type LeaseKind = 'poll' | 'round' | 'check' | 'action' | 'webhook' | 'backtest';

/** A replica's exclusive right to one piece of work, until it expires by Postgres's clock. */
@Entity('leases')
export class LeaseRow {
  @PrimaryColumn('text') kind!: LeaseKind;
  /** The id of the cluster, schedule, action, webhook or backtest that the work is for. */
  @PrimaryColumn('text') id!: string;
  /** It is new each time that the lease is taken, so an earlier holder's writes match nothing. */
  @Column('uuid') owner!: string;
  @Column('timestamptz') expiresAt!: Date;
  /** The holder has trouble with the work, so a replica that has none may take the lease early. */
  @Column('boolean') yielding!: boolean;
}
