import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What a cluster's schedule carries from round to round, whichever replica runs the next. */
@Entity('schedules')
export class Schedule {
  @PrimaryColumn('text') clusterId!: string;
  @PrimaryColumn('text') kind!: string;
  /** When the latest round began. */
  @Column('timestamptz') claimedAt!: Date;
  /** How many rounds in a row have been triggered. */
  @Column('integer') streak!: number;
  /** Whatever else this kind of round carries on, such as the history of use. */
  @Column('bytea', { nullable: true }) memory!: Uint8Array | null;
  /** The plan that was last recommended. */
  @Column('uuid', { nullable: true }) recommendationId!: string | null;
  /** When the last round that finished began, and its summary. */
  @Column('timestamptz', { nullable: true }) lastRoundAt!: Date | null;
  @Column('text', { nullable: true }) lastRound!: string | null;
}
