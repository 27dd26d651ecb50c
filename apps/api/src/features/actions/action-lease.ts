import { LeaseLost, type Lease } from '../../store/leases/lease.js';
import type { Session } from '../../store/postgres/session.js';
import {
  needsWork,
  saveRequest,
  type RequestRecord,
} from '../../store/repositories/action-work.js';

/** The lease on an action. Only its holder calls the backend about the action, and only until the action ends. */
export class ActionLease {
  constructor(
    private readonly sql: Session,
    private readonly lease: Lease,
  ) {}

  /** Throws unless the work may go on. Call it just before each call to the backend. */
  async confirm(sql = this.sql): Promise<void> {
    if (!(await needsWork(sql, this.lease.holder.id))) throw new LeaseLost('The action has ended');
    await this.lease.confirm(sql);
  }

  requireHeld(): void {
    this.lease.requireHeld();
  }

  /** Stores how far Berth has got with its requests to the backend. */
  async store(record: RequestRecord, sql = this.sql): Promise<void> {
    if (!(await saveRequest(sql, this.lease.holder, record))) throw new LeaseLost();
  }
}
