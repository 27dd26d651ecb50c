/** What the caller holds on one path. It replaces what is inherited; an empty list is NoAccess. */
export interface AclEntry {
  privileges: string[];
  /** Default true. */
  propagate?: boolean;
}

/** Entries by path, such as `/` or `/vms/100`. */
export type Acl = Record<string, AclEntry>;

const STANDARD_PATHS = ['/', '/access', '/nodes', '/pool', '/sdn', '/storage', '/vms'];

/** An auditor who may also migrate, and move disks. */
export function defaultAcl(): Acl {
  const audits = ['Sys', 'VM', 'Datastore', 'SDN', 'Mapping', 'Pool'].map((of) => `${of}.Audit`);
  return {
    '/': { privileges: ['VM.Migrate', 'VM.Config.Disk', 'Datastore.AllocateSpace', ...audits] },
  };
}

/** Also what a maintenance needs to shut guests down and start them. */
export function maintenanceAcl(): Acl {
  return { '/': { privileges: [...defaultAcl()['/']!.privileges, 'VM.PowerMgmt'] } };
}

/** Also what a cloud platform needs to make, change and delete VMs. */
export function platformAcl(): Acl {
  const config = ['CPU', 'Memory', 'Options'].map((part) => `VM.Config.${part}`);
  const more = ['VM.Allocate', 'VM.Clone', 'VM.PowerMgmt', ...config];
  return { '/': { privileges: [...defaultAcl()['/']!.privileges, ...more] } };
}

function governingEntry(acl: Acl, path: string): AclEntry | undefined {
  const reaches = ([at, entry]: [string, AclEntry]) =>
    at === path || (entry.propagate !== false && (at === '/' || path.startsWith(`${at}/`)));
  return Object.entries(acl)
    .filter(reaches)
    .sort(([a], [b]) => b.length - a.length)[0]?.[1];
}

export function holds(acl: Acl, path: string, privilege: string): boolean {
  return governingEntry(acl, path)?.privileges.includes(privilege) ?? false;
}

/** The reply to `GET /access/permissions`. A path without rights is listed only when asked for. */
export function effectivePermissions(acl: Acl, onlyPath?: string) {
  const rightsOn = (path: string) => {
    const { privileges = [], propagate = true } = governingEntry(acl, path) ?? {};
    return Object.fromEntries(privileges.map((privilege) => [privilege, Number(propagate)]));
  };
  if (onlyPath !== undefined) return { [onlyPath]: rightsOn(onlyPath) };
  return Object.fromEntries(
    [...STANDARD_PATHS, ...Object.keys(acl)]
      .map((path) => [path, rightsOn(path)] as const)
      .filter(([, rights]) => Object.keys(rights).length > 0),
  );
}
