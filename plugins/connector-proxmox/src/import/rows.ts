import { badInput, excerpt } from '@berth/sdk';
import { READ_TYPES, type Resources } from '../api/resources.js';

/** A row's `id`, such as `qemu/100`, and its fields say what it is, whatever its `type` says. */
function evidentType(row: Record<string, unknown>): string | undefined {
  const byId = READ_TYPES.find((type) => String(row.id).startsWith(`${type}/`));
  if (byId) return byId;
  if ('vmid' in row) return 'qemu or lxc';
  if ('maxmem' in row) return 'node';
  return 'storage' in row ? 'storage' : undefined;
}

/** A guest that is left out would make its node look emptier, so a damaged type is an error. */
export function withCheckedTypes(rows: readonly unknown[], field: string): unknown[] {
  return rows.map((row, position) => {
    const fields = (row ?? {}) as Record<string, unknown>;
    if (typeof fields.type !== 'string') return row;
    const type = fields.type.trim().toLowerCase();
    const evident = evidentType(fields);
    if (evident === undefined || evident.split(' or ').includes(type)) return { ...fields, type };
    throw badInput(
      `${field}[${position}].type`,
      `is "${excerpt(fields.type, [])}", but the rest of the row says that it must be ${evident}`,
    );
  });
}

/**
 * Rows from 2017 and before have no `status`: a node was online if it had an uptime, and a storage
 * available if it had a size. A storage's `content` came later still.
 */
export function withNewerFields(resources: Resources) {
  const nodes = resources.nodes.map((row) => ({
    ...row,
    status: row.status ?? (row.uptime ? 'online' : 'offline'),
  }));
  const storages = resources.storages.map((row) => ({
    ...row,
    status: row.status ?? (row.maxdisk ? 'available' : 'unknown'),
    content: row.content ?? 'images,rootdir',
  }));
  const warning =
    'the file does not say what its storages may hold, so each is taken to hold disks, and to be local unless it is marked shared';
  const isOld = resources.storages.some((row) => row.content === undefined);
  return { resources: { ...resources, nodes, storages }, warnings: isOld ? [warning] : [] };
}
