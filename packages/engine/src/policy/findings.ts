// What counts as needing attention.
import { fields, z } from '@berth/sdk';

const { keyword, list, withDefault } = fields;

/** Among findings of one severity, an earlier code is the worse. */
export const FINDING_CODES = [
  'HISTORY_LOST',
  'STALE_VIEW',
  'NODE_OFFLINE',
  'NO_READY_NODE',
  'WORKLOADS_STRANDED',
  'STORAGE_FULL',
  'NODE_HOT',
  'NODE_NEEDED',
  'POOL_HALTED',
  'MAINTENANCE_HALTED',
  'ACTION_FAILED',
  'ACTION_STUCK',
  'WORKLOADS_PENDING',
  'NO_FAILOVER',
  'RULE_BROKEN',
  'NODE_UNKNOWN',
  'CONSTRAINTS_UNCHECKED',
  'RUNNING_OUT',
  'WEBHOOK_FAILING',
  'CHECK_FAILED',
  'AWAITING_TERMINATION',
  'AWAITING_APPROVAL',
  'AUTOMATION_PAUSED',
] as const;

const share = z.number().positive().max(1);

export const findingsFields = {
  nodeLoad: withDefault(share, 0.9).describe(
    'The share of its memory or CPU at which a node is `NODE_HOT`.',
  ),
  storageUse: withDefault(share, 0.85).describe('The share at which a storage is `STORAGE_FULL`.'),
  ignore: list(keyword(...FINDING_CODES), FINDING_CODES.length).describe(
    'The codes of the findings to leave out.',
  ),
};
