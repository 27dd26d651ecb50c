import { findingOf } from '@berth/connector-kit';
import { ConnectorError, type Finding } from '@berth/sdk';
import type { ApiClient } from './api/client.js';
import { readVersion } from './read/host.js';
import { readMembership } from './read/membership.js';
import {
  findGaps,
  findMigrateGaps,
  findSurveyGaps,
  isEssential,
  privilegeError,
  type Gap,
} from './read/privileges.js';
import { ClusterReader } from './read/reader.js';

const SUPPORTED_VERSION = /^[89]\./;

/** Runs the checks on one URL in order, up to the first that fails. */
class UrlCheck {
  readonly findings: Finding[] = [];
  /** The name of the cluster behind this URL. */
  cluster?: string;

  constructor(private readonly client: ApiClient) {}

  async run(): Promise<this> {
    try {
      await this.#checkLogin();
      await this.#checkPrivileges();
      await this.#checkQuorum();
      await this.#checkNodes();
    } catch (error) {
      const { message, fix } = findingOf(error);
      this.#report(
        'error',
        error instanceof ConnectorError ? message : this.client.quote(message),
        fix,
      );
    }
    return this;
  }

  async #checkLogin(): Promise<void> {
    const { client } = this;
    const reported = await readVersion(client).finally(() => {
      if (!client.connection.fingerprint) return;
      this.#report(
        'ok',
        `trusted the TLS certificate with fingerprint ${client.connection.fingerprint}`,
      );
    });
    const { user, tokenId = user } = client.connection.identity;
    this.#report('ok', `reachable; logged in as ${tokenId}`);
    const version = `Proxmox VE ${client.quote(reported)}`;
    if (SUPPORTED_VERSION.test(reported)) this.#report('ok', version);
    else this.#report('warning', `${version} is not supported`, 'use Proxmox VE 8 or 9');
  }

  async #checkPrivileges(): Promise<void> {
    const gaps = await findGaps(this.client);
    if (gaps.some(isEssential)) throw privilegeError(this.client, gaps.filter(isEssential));
    this.#report('ok', 'has the privileges to see nodes, guests and storages');
    this.#warnOf(gaps, 'guests have no pool label');
    const unseen = await findSurveyGaps(this.client);
    this.#warnOf(unseen, 'moves no guest whose bridges or mapped devices it cannot see');
    const unmovable = await findMigrateGaps(this.client);
    this.#warnOf(unmovable, 'can plan migrations but not carry them out');
    if (unmovable.length === 0) this.#report('ok', 'may migrate guests');
  }

  #warnOf(gaps: readonly Gap[], effect: string): void {
    if (gaps.length === 0) return;
    const { problem, fix } = privilegeError(this.client, gaps);
    this.#report('warning', `${effect}: ${problem}`, fix);
  }

  async #checkQuorum(): Promise<void> {
    const { clusterName } = await readMembership(this.client);
    const standalone = clusterName === undefined;
    this.cluster = standalone ? undefined : this.client.quote(clusterName);
    this.#report('ok', standalone ? 'a standalone host' : `cluster ${this.cluster} has quorum`);
  }

  async #checkNodes(): Promise<void> {
    const { inventory } = await new ClusterReader({
      trackDisks: false,
      liveAcrossVendors: false,
    }).read(this.client);
    const { nodes = [], workloads = [], templates = [] } = inventory;
    const counts = `nodes: ${nodes.length}, guests: ${workloads.length}, templates: ${templates.length}`;
    this.#report('ok', counts);
    for (const { id, statusReason } of nodes.filter((node) => node.status === 'offline')) {
      const fix = `check ${id}'s network, and run there: systemctl status corosync pveproxy pvestatd`;
      this.#report('warning', `node ${id} takes no workloads: ${statusReason}`, fix);
    }
  }

  #report(level: Finding['level'], message: string, fix?: string): void {
    this.findings.push({
      level,
      message: `${this.client.connection.url}: ${message}`,
      ...(fix && { fix }),
    });
  }
}

export async function checkUrls(clients: readonly ApiClient[]): Promise<Finding[]> {
  const checks = await Promise.all(clients.map((client) => new UrlCheck(client).run()));
  const findings = checks.flatMap((check) => check.findings);
  const clusters = new Set(checks.flatMap((check) => check.cluster ?? []));
  if (clusters.size > 1) {
    findings.push({
      level: 'error',
      message: `the URLs belong to different clusters: ${[...clusters].join(', ')}`,
      fix: 'give each cluster its own entry under clusters',
    });
  }
  return findings;
}
