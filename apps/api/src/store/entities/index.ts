// The log, its subjects and checkpoints, the snapshots and the policies have no entity. The log's
// writer and the worker threads use raw SQL for them, and tools/bench/store.mjs measures why.
import { DefaultNamingStrategy } from 'typeorm';
import { ActionRow } from './action.entity.js';
import { ApiToken } from './api-token.entity.js';
import { Backtest } from './backtest.entity.js';
import { LeaseRow } from './lease.entity.js';
import { Poll } from './poll.entity.js';
import { Schedule } from './schedule.entity.js';

export const ENTITIES = [ActionRow, ApiToken, Backtest, LeaseRow, Poll, Schedule];

export class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string, customName?: string): string {
    return customName ?? property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}
