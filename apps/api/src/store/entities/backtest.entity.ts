import type { BacktestKind, BacktestResult, Choice, Selection } from '@berth/engine';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { asNumber } from './as-number.js';

@Entity('backtests')
export class Backtest {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') clusterId!: string;
  @Column('text') kind!: BacktestKind;
  @Column('text') actor!: string;
  @Column('timestamptz') createdAt!: Date;
  /** It has the options as they were asked for, beside those that they resolved to. */
  @Column('json') strategy!: Choice & { readonly asked: Selection };
  /** The first and the last decision of its period. They are null when it has none. */
  @Column('bigint', { transformer: asNumber, nullable: true }) firstSequence!: number | null;
  @Column('bigint', { transformer: asNumber, nullable: true }) lastSequence!: number | null;
  @Column('timestamptz', { name: 'period_from', nullable: true }) from!: Date | null;
  @Column('timestamptz', { name: 'period_to' }) to!: Date;
  @Column('text') status!: 'QUEUED' | 'RUNNING' | 'SUCCEEDED' | 'FAILED' | 'CANCELLED';
  @Column('integer') done!: number;
  @Column('integer') total!: number;
  @Column('integer') attempts!: number;
  @Column('json', { nullable: true }) result!: BacktestResult | null;
  @Column('text', { nullable: true }) failure!: string | null;
}
