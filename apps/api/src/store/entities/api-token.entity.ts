import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Role } from '../../platform/access/principal.js';

@Entity('api_tokens')
export class ApiToken {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  /** SHA-256 is enough: the secret is 256 random bits, so there is nothing to guess. */
  @Column('text', { select: false }) secretHash!: string;
  @Column('text') role!: Role;
  @Column('text', { array: true, nullable: true }) clusterIds!: string[] | null;
  @Column('text', { nullable: true }) tenant!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('text') createdBy!: string;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) lastUsedAt!: Date | null;
  @Column('timestamptz', { nullable: true }) revokedAt!: Date | null;
  @Column('text', { nullable: true }) revokedBy!: string | null;
}
