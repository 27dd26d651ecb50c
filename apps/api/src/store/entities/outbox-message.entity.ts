import type { WebhookEvent } from '@berth/host';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import { asNumber } from './as-number.js';

/** A message that one webhook has yet to take. It is stored in the same commit as what it tells of. */
@Entity('outbox')
export class OutboxMessage {
  /** It rises with each message that is stored. */
  @PrimaryColumn('bigint', { transformer: asNumber }) sequence!: number;
  @Column('text') clusterId!: string;
  /** The webhook's name. Its URL and secret are never stored. */
  @Column('text') webhook!: string;
  /** The `webhook-id`, which is the same at every attempt. */
  @Column('uuid') id!: string;
  @Column('text') type!: WebhookEvent;
  /** The id of what it tells of. Messages with one subject are tried in the order of `sequence`. */
  @Column('text') subject!: string;
  @Column('timestamptz') at!: Date;
  /** A JSON object. */
  @Column('text') data!: string;
  /** What a chat is told, in one or more lines. */
  @Column('text') summary!: string;
  @Column('integer') attempts!: number;
  @Column('timestamptz') nextAttemptAt!: Date;
  @Column('timestamptz', { nullable: true }) failingSince!: Date | null;
  /** What went wrong at the last attempt. */
  @Column('text', { nullable: true }) problem!: string | null;
}
