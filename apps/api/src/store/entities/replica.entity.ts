import { Column, Entity, PrimaryColumn } from 'typeorm';

export interface ReplicaHost {
  readonly name: string;
  readonly addresses: readonly string[];
  /** The workload that the replica runs as. In a container, nothing else points to its node. */
  readonly workloadId?: string;
}

@Entity('replica_hosts')
export class Replica {
  @PrimaryColumn('uuid', { name: 'replica' }) id!: string;
  @Column('json') host!: ReplicaHost;
  @Column('timestamptz') seenAt!: Date;
}
