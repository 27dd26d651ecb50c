import type { ActionStatus, RemovalStage, ServiceStage, Staying } from '@berth/engine';
import type { DrainOrder } from '@berth/sdk';
import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { PlannedAction } from '../decision-record.js';

export interface StatusChange {
  readonly status: ActionStatus;
  readonly at: number;
  readonly actor: string;
  readonly reason: string | null;
}

export interface Progress {
  readonly stage?: RemovalStage | ServiceStage;
  readonly nodeIds?: readonly string[];
  readonly nodeNames?: readonly string[];
  readonly leftover?: number;
  /** How many nodes an order that has ended counts on. */
  readonly expected?: number;
  readonly withdrawn?: string;
  readonly followUpNote?: string;
  readonly fallbackId?: string;
  readonly planIds?: readonly string[];
  readonly staying?: readonly Staying[];
  readonly claimedBy?: string;
}

/** What a removal knows of its requests to the backend. */
export type StoredRequests = Required<Pick<DrainOrder, 'unanswered' | 'wasRestored'>>;

/** An action's present state and its history, which follow from the log, and how far Berth has got with it. */
@Entity('actions')
export class ActionRow {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') clusterId!: string;
  @Column('uuid') decisionId!: string;
  @Column('integer') position!: number;
  @Column('text') kind!: PlannedAction['kind'];
  @Column('text') status!: ActionStatus;
  @Column('json') details!: PlannedAction['details'];
  @Column('jsonb') history!: readonly StatusChange[];
  @Column('jsonb') progress!: Progress;
  /** It has ended, and Berth still has to restore, purge or fall back. */
  @Column('boolean') followUp!: boolean;
  @Column('text', { nullable: true }) waitingFor!: string | null;
  /** When a schedule queued it, so that it counts against the schedule's budget. */
  @Column('timestamptz', { nullable: true }) scheduledAt!: Date | null;
  @Column('timestamptz', { nullable: true }) reportBy!: Date | null;
  /** It is null until the intent to call the backend is stored. */
  @Column('timestamptz', { nullable: true }) requestedAt!: Date | null;
  @Column('text', { nullable: true }) handle!: string | null;
  /** Unlike the two columns above, it outlasts a change of status. */
  @Column('json', { nullable: true }) requests!: StoredRequests | null;
  /** No replica looks at it again before then. */
  @Column('timestamptz', { nullable: true }) nextTurnAt!: Date | null;
}
