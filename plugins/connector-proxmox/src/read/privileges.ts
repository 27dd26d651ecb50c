import { z } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { PrivilegeError } from '../api/errors.js';
import { flag } from '../api/fields.js';

export const MIGRATE = 'VM.Migrate';
const CONFIGURE_DISKS = 'VM.Config.Disk';
const ALLOCATE = 'Datastore.AllocateSpace';
/** The roles that a fix makes, for the privileges that an auditor lacks. */
const ROLES = Object.entries({ BerthMigrate: [MIGRATE], BerthDisks: [CONFIGURE_DISKS, ALLOCATE] });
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
  moveDisks: [
    { path: '/vms', privilege: CONFIGURE_DISKS },
    { path: '/storage', privilege: ALLOCATE },
  ],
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
  const own = ROLES.filter(([, privileges]) =>
    gaps.some((gap) => privileges.includes(gap.privilege)),
  );
  const roles = ['PVEAuditor', ...own.map(([name]) => name)].join(',');
  const commands = (paths.includes('/') ? ['/'] : paths).map(
    (path) => `pveum acl modify ${path} --roles ${roles} ${holders} --propagate 1`,
  );
  commands.unshift(
    ...own.map(([name, privileges]) => `pveum role add ${name} --privs ${privileges.join(',')}`),
  );
  return new PrivilegeError(
    `${tokenId ?? user} lacks ${missing.join(', ')}`,
    `${commands.join('; ')}  # and delete any NoAccess entry that \`pveum acl list\` shows there`,
  );
}

/** What is missing of some privileges on single guests or storages, and how to grant it. */
export async function lackOf(
  client: ApiClient,
  needs: readonly Gap[],
): Promise<string | undefined> {
  const gaps: Gap[] = [];
  for (const need of needs) {
    if ((await askGrant(client, need)) !== undefined) continue;
    const onAll = { ...need, path: need.path.slice(0, need.path.lastIndexOf('/')) };
    gaps.push((await askGrant(client, onAll)) ? need : onAll);
  }
  return gaps.length > 0 ? privilegeError(client, gaps).message : undefined;
}

/** What it takes to put a guest's disks on these storages. */
export function needsToStore(vmid: string, storageIds: readonly string[]): Gap[] {
  if (storageIds.length === 0) return [];
  return [
    { path: `/vms/${vmid}`, privilege: CONFIGURE_DISKS },
    ...storageIds.map((id) => ({ path: `/storage/${id}`, privilege: ALLOCATE })),
  ];
}
