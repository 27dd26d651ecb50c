// The log's writer, the token look-up and the worker threads use raw SQL instead of these entities.
// `npm run bench -- store` measures why, and docs/contributing/server.md lists every such place.
import { DefaultNamingStrategy } from 'typeorm';
import { ActionRow } from './action.entity.js';
import { ApiToken } from './api-token.entity.js';
import { Backtest } from './backtest.entity.js';
import { Check } from './check.entity.js';
import { StoredCluster } from './cluster.entity.js';
import { DailyFiguresRow } from './daily-figures.entity.js';
import { DecisionState } from './decision.entity.js';
import { Installation } from './installation.entity.js';
import { LeaseRow } from './lease.entity.js';
import { OutboxMessage } from './outbox-message.entity.js';
import { Poll } from './poll.entity.js';
import { Replica } from './replica.entity.js';
import { Schedule } from './schedule.entity.js';

export const ENTITIES = [
  ActionRow,
  ApiToken,
  Backtest,
  Check,
  DailyFiguresRow,
  DecisionState,
  Installation,
  LeaseRow,
  OutboxMessage,
  Poll,
  Replica,
  Schedule,
  StoredCluster,
];

export class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(property: string, customName?: string): string {
    return customName ?? property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}
