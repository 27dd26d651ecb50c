import { Column, Entity, PrimaryColumn } from 'typeorm';
import { asNumber } from './as-number.js';

/** What other replicas ask of the one that polls a cluster. */
@Entity('polls')
export class Poll {
  @PrimaryColumn('text') clusterId!: string;
  /** Requests for a read are numbered in order, so one read answers all those before it. */
  @Column('bigint', { transformer: asNumber }) asked!: number;
  @Column('bigint', { transformer: asNumber }) answered!: number;
  /** Until then, polls also fetch the details that only plans need. */
  @Column('timestamptz', { nullable: true }) surveyUntil!: Date | null;
}
