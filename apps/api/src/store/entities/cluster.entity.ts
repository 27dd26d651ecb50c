import type { Labels } from '@berth/sdk';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { asNumber } from './as-number.js';

/** The columns that are used without the cluster's lock. `lockCluster` reads the rest. */
@Entity('clusters')
export class StoredCluster {
  @PrimaryColumn('text') id!: string;
  @Column('text') connector!: string;
  @Column('boolean') pushed!: boolean;
  /** These came with an inventory. The configuration's labels are not stored. */
  @Column('json') labels!: Labels;
  @Column('bigint', { transformer: asNumber }) headSequence!: number;
  @Column('text') headHash!: string;
  @Column('timestamptz', { nullable: true }) observedAt!: Date | null;
  @Column('text', { nullable: true }) error!: string | null;
  @Column('boolean') storesUse!: boolean;
  @Column('timestamptz', { nullable: true }) deletedAt!: Date | null;
}
