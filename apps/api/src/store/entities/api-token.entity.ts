import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Each role may do everything that the roles before it may. */
export const ROLES = ['AUDITOR', 'PLACER', 'OPERATOR', 'ADMIN'] as const;
export type Role = (typeof ROLES)[number];

@Entity('api_tokens')
export class ApiToken {
  @PrimaryColumn('uuid')
  id!: string;

  @Column('text')
  name!: string;

  /** SHA-256 is enough: the secret is 256 random bits, so there is nothing to guess. */
  @Column('text', { name: 'secret_hash', select: false })
  secretHash!: string;

  @Column('text')
  role!: Role;

  @Column('text', { name: 'cluster_ids', array: true, nullable: true })
  clusterIds!: string[] | null;

  @Column('text', { nullable: true })
  tenant!: string | null;

  @Column('timestamptz', { name: 'created_at' })
  createdAt!: Date;

  @Column('text', { name: 'created_by' })
  createdBy!: string;

  @Column('timestamptz', { name: 'revoked_at', nullable: true })
  revokedAt!: Date | null;

  @Column('text', { name: 'revoked_by', nullable: true })
  revokedBy!: string | null;
}
