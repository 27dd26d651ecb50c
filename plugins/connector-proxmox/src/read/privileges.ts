import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { PrivilegeError } from '../api/errors.js';
import { flag } from '../api/fields.js';

export const MIGRATE = 'VM.Migrate';
const MAX_NAMED_GAPS = 5;

/** A privilege is granted if its key is present. Its value says whether it propagates. */
const permissionsReply = z.record(z.string(), z.record(z.string(), flag));
type Permissions = z.output<typeof permissionsReply>;

/** A privilege that is missing on a path. */
export interface Gap {
  readonly path: string;
  readonly privilege: string;
  /** It is held on the path itself, but does not reach what lies below. */
  readonly unpropagated?: boolean;
}

const NEEDS = {
  read: [
    { path: '/', privilege: 'Sys.Audit' },
    { path: '/nodes', privilege: 'Sys.Audit' },
    { path: '/vms', privilege: 'VM.Audit' },
    { path: '/storage', privilege: 'Datastore.Audit' },
    { path: '/pool', privilege: 'Pool.Audit' },
  ],
  /** Without these a node's bridges and the resource mappings are not listed. */
  survey: [
    { path: '/sdn', privilege: 'SDN.Audit' },
    { path: '/mapping', privilege: 'Mapping.Audit' },
  ],
  migrate: [{ path: '/vms', privilege: MIGRATE }],
};

/** Undefined when the privilege is not held, else whether it propagates. */
function grantOf(permissions: Permissions, path: string, privilege: string): boolean | undefined {
  const listed = permissions[path];
  if (listed || path === '/') return listed?.[privilege];
  const parent = path.slice(0, path.lastIndexOf('/')) || '/';
  return grantOf(permissions, parent, privilege) || undefined;
}

/** The full list leaves out a path with no rights at all, so only this tells NoAccess apart. */
export async function askGrant(client: ApiClient, { path, privilege }: Gap) {
  const permissions = await client.get('/access/permissions', permissionsReply, { path });
  return grantOf(permissions, path, privilege);
}

/** Where the privilege of `need` is missing, on its path or below. */
async function gapsUnder(client: ApiClient, permissions: Permissions, need: Gap): Promise<Gap[]> {
  const { path, privilege } = need;
  let grant = grantOf(permissions, path, privilege);
  // On the root, the privilege need not propagate.
  if (path === '/') return grant === undefined ? [need] : [];
  if (grant && !permissions[path]) grant = await askGrant(client, need);
  if (!grant) {
    const unpropagated = (permissions[path] ?? permissions['/'])?.[privilege] === false;
    return [{ ...need, unpropagated }];
  }
  // A role on a deeper path replaces the inherited one.
  return Object.entries(permissions)
    .filter(([deeper, held]) => deeper.startsWith(`${path}/`) && !(privilege in held))
    .map(([deeper]) => ({ path: deeper, privilege }));
}

export async function findGaps(client: ApiClient, purpose: keyof typeof NEEDS) {
  const permissions = await client.get('/access/permissions', permissionsReply);
  const gaps: Gap[] = [];
  for (const need of NEEDS[purpose]) gaps.push(...(await gapsUnder(client, permissions, need)));
  return gaps;
}

/** Without Pool.Audit guests only lose a label. */
export function isEssential(gap: Gap): boolean {
  return gap.privilege !== 'Pool.Audit';
}

export function privilegeError(client: ApiClient, gaps: readonly Gap[]): PrivilegeError {
  const { user, tokenId } = client.connection.login;
  const named = gaps
    .slice(0, MAX_NAMED_GAPS)
    .map((gap) => ({ ...gap, path: client.quote(gap.path) }));
  const missing = named.map(
    ({ path, privilege, unpropagated }) =>
      `${privilege} on ${path}${unpropagated ? ' (granted without propagation)' : ''}`,
  );
  if (gaps.length > named.length) missing.push(`${gaps.length - named.length} more`);

  // A token has only the rights that both it and its user hold.
  const holders = `--users '${user}'${tokenId ? ` --tokens '${tokenId}'` : ''}`;
  const paths = named.map((gap) => gap.path);
  // A role on a deeper path replaces the inherited one, so the auditor's goes along.
  const toMigrate = gaps.some((gap) => gap.privilege === MIGRATE);
  const roles = toMigrate ? 'PVEAuditor,BerthMigrate' : 'PVEAuditor';
  const commands = (paths.includes('/') ? ['/'] : paths).map(
    (path) => `pveum acl modify ${path} --roles ${roles} ${holders} --propagate 1`,
  );
  if (toMigrate) commands.unshift(`pveum role add BerthMigrate --privs ${MIGRATE}`);
  return new PrivilegeError(
    `${tokenId ?? user} lacks ${missing.join(', ')}`,
    `${commands.join('; ')}  # and delete any NoAccess entry that \`pveum acl list\` shows there`,
  );
}
