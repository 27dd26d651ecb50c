import type { DailyFigures } from '@berth/engine';
import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The most that a cluster took of each resource on one day in UTC. */
@Entity('daily_figures')
export class DailyFiguresRow {
  @PrimaryColumn('text') clusterId!: string;
  @PrimaryColumn('timestamptz') day!: Date;
  @Column('json') peaks!: DailyFigures['peaks'];
}
