import { Column, Entity, PrimaryColumn } from 'typeorm';

export interface ReplicaHost {
  readonly name: string;
  readonly addresses: readonly string[];
  /** The workload that the replica runs as. In a container, nothing else points to its node. */
  readonly workloadId?: string;
}

/** The configuration that a replica runs under. Times are in milliseconds since the epoch. */
export interface ReplicaStatus {
  readonly startedAt: number;
  readonly loadedAt: number;
  readonly configPath?: string;
  readonly clusterIds: readonly string[];
  readonly lastReload?: {
    readonly at: number;
    readonly succeeded: boolean;
    readonly error?: string;
  };
}

@Entity('replica_hosts')
export class Replica {
  @PrimaryColumn('uuid', { name: 'replica' }) id!: string;
  @Column('json') host!: ReplicaHost;
  @Column('timestamptz') seenAt!: Date;
  /** Null once it has stopped. */
  @Column('json', { nullable: true }) status!: ReplicaStatus | null;
}
