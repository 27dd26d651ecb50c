import { hasStatus } from '@berth/connector-kit';
import { ConnectorError } from '@berth/sdk';
import type { ApiClient } from '../api/client.js';
import { hasHiddenFigures, liveResources, type Resources } from '../api/resources.js';
import { readMembership } from './membership.js';
import { askGrant, findGaps, isEssential, privilegeError, type Gap } from './privileges.js';

const MAX_VANISHED_CHECKS = 3;

function privilegeByPath({ guests, storages }: Resources): Map<string, string> {
  return new Map([
    ...storages.map((row) => [`/storage/${row.storage}`, 'Datastore.Audit'] as const),
    ...guests.map((row) => [`/vms/${row.vmid}`, 'VM.Audit'] as const),
  ]);
}

/** Proxmox answers a caller who lacks rights with fewer rows. This gives all of them, or throws. */
export class FullView {
  #lastAuditPassed = false;
  #lastSeen = new Map<string, string>();

  async read(client: ApiClient) {
    // With an audit on each side of the read, rights that change meanwhile cannot hide rows.
    if (!this.#lastAuditPassed) await this.#audit(client);
    const [{ offlineNodes }, resources] = await Promise.all([
      readMembership(client),
      client.get('/cluster/resources', liveResources),
    ]).catch(async (error: unknown) => {
      if (hasStatus(error, 403)) await this.#audit(client);
      throw error;
    });
    const warnings = await this.#audit(client);

    if (resources.nodes.length === 0) throw new ConnectorError('/cluster/resources lists no nodes');
    const nodes = resources.nodes.map((row) =>
      offlineNodes.has(row.node) ? { ...row, status: 'offline' } : row,
    );
    const gaps = nodes
      .filter(hasHiddenFigures)
      .map((row) => ({ path: `/nodes/${row.node}`, privilege: 'Sys.Audit' }));
    if (gaps.length > 0) throw privilegeError(client, gaps);
    await this.#accountForVanished(client, resources);
    return { resources: { ...resources, nodes }, warnings };
  }

  async #audit(client: ApiClient): Promise<string[]> {
    const gaps = await findGaps(client, 'read');
    this.#lastAuditPassed = !gaps.some(isEssential);
    if (!this.#lastAuditPassed) throw privilegeError(client, gaps.filter(isEssential));
    if (gaps.length === 0) return [];
    return [`guests have no pool label: ${privilegeError(client, gaps).message}`];
  }

  /** A guest or storage that was put under NoAccess looks just like one that was deleted. */
  async #accountForVanished(client: ApiClient, resources: Resources) {
    const seen = privilegeByPath(resources);
    const vanished = [...this.#lastSeen]
      .filter(([path]) => !seen.has(path))
      .map(([path, privilege]): Gap => ({ path, privilege }));
    for (const gap of vanished.slice(0, MAX_VANISHED_CHECKS)) {
      if ((await askGrant(client, gap)) === undefined) throw privilegeError(client, [gap]);
    }
    // The rest wait for later polls.
    for (const gap of vanished.slice(MAX_VANISHED_CHECKS)) seen.set(gap.path, gap.privilege);
    this.#lastSeen = seen;
  }
}
