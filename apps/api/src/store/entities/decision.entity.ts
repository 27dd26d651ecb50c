import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { PlanClosed } from '../events.js';

/** What changes about a decision after it is made. The decision itself is its log entry. */
@Entity('decisions')
export class DecisionState {
  @PrimaryColumn('uuid') id!: string;
  /** For a plan, it says whether the plan was first executed or cancelled. */
  @Column('text', { nullable: true }) closedBy!: PlanClosed['type'] | null;
}
