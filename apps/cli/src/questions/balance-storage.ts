import { maxDiskMovesSchema } from '@berth/engine';
import type { Command } from 'commander';
import { listCollector } from '../flags/collectors.js';
import { parseFraction, wholeNumberParser } from '../flags/numbers.js';
import { parseText } from '../flags/shared.js';
import { planCommand } from './command.js';
import { runPlan, type PlanFlags } from './run.js';

interface StorageFlags extends PlanFlags {
  readonly limit?: number;
  readonly maxMoves?: number;
  readonly empty?: string;
  readonly node?: string;
  readonly to?: readonly string[];
}

function balanceStorage(flags: StorageFlags): Promise<void> {
  const { limit, maxMoves, empty: emptyStorageId, node: nodeId, to: toStorageIds } = flags;
  return runPlan(
    'BALANCE_STORAGE',
    { limit, maxMoves, emptyStorageId, nodeId, toStorageIds },
    flags,
  );
}

export function addBalanceStorageCommand(program: Command): void {
  planCommand(program, 'balance-storage', undefined)
    .description(
      'plan the disk moves that relieve full storages or empty one, on a file or on a server',
    )
    .optionsGroup("The plan (defaults: the policy's):")
    .option(
      '--limit <fraction>',
      'bring storages down to this share, and fill none above it',
      parseFraction,
    )
    .option(
      '--max-moves <n>',
      'move at most this many disks',
      wholeNumberParser(0, maxDiskMovesSchema.maxValue!),
    )
    .option('--empty <storage>', 'move every disk off this storage instead', parseText)
    .option('--node <node>', "with --empty, only this node's local storage", parseText)
    .option(
      '--to <storage>',
      'a target, even a slower or a local one, and then no other; repeatable',
      listCollector(parseText),
    )
    .action(balanceStorage);
}
