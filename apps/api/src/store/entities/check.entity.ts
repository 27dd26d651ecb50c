import type { Finding, Forecast, Tracked } from '@berth/engine';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What a planning thread made of a cluster's state. It is kept until the state changes. */
export interface Assessment {
  readonly findings: readonly Finding[];
  /** Since when it has kept failover findings that it lacks the disks to confirm. */
  readonly doubtedSince?: number;
  readonly forecasts: readonly Forecast[];
  /** Changes with the snapshot, the policy and the day. */
  readonly basis: string;
  readonly headHash: string;
  readonly at: number;
  readonly tookMs: number;
}

/** The latest check of a cluster, whichever replica made it. */
@Entity('checks')
export class Check {
  @PrimaryColumn('text') clusterId!: string;
  /** When it began. */
  @Column('timestamptz', { nullable: true }) checkedAt!: Date | null;
  /** Worst first, with those that closed a short while ago. */
  @Column('json') findings!: readonly Tracked[];
  @Column('json', { nullable: true }) assessment!: Assessment | null;
}
