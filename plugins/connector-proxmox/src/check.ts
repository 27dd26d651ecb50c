import { findingOf } from '@berth/connector-kit';
import { ConnectorError, type Finding } from '@berth/sdk';
import type { ApiClient } from './api/client.js';
import { readVersion } from './read/host.js';
import { readMembership } from './read/membership.js';
import { findGaps, isEssential, privilegeError, type Gap } from './read/privileges.js';
import { ClusterReader } from './read/reader.js';

const SUPPORTED_VERSION = /^[89]\./;

type Report = (level: Finding['level'], message: string, fix?: string) => void;

async function checkLogin(client: ApiClient, report: Report): Promise<void> {
  const reported = await readVersion(client).finally(() => {
    const { fingerprint } = client.connection;
    if (fingerprint) report('ok', `trusted the TLS certificate with fingerprint ${fingerprint}`);
  });
  const { user, tokenId = user } = client.connection.login;
  report('ok', `reachable; logged in as ${tokenId}`);
  const version = `Proxmox VE ${client.quote(reported)}`;
  if (SUPPORTED_VERSION.test(reported)) report('ok', version);
  else report('warning', `${version} is not supported`, 'use Proxmox VE 8 or 9');
}

async function checkPrivileges(client: ApiClient, report: Report): Promise<void> {
  const warnOf = (gaps: readonly Gap[], effect: string) => {
    if (gaps.length === 0) return;
    const { problem, fix } = privilegeError(client, gaps);
    report('warning', `${effect}: ${problem}`, fix);
  };
  const gaps = await findGaps(client, 'read');
  if (gaps.some(isEssential)) throw privilegeError(client, gaps.filter(isEssential));
  report('ok', 'has the privileges to see nodes, guests and storages');
  warnOf(gaps, 'guests have no pool label');
  const unseen = await findGaps(client, 'survey');
  warnOf(unseen, 'moves no guest whose bridges or mapped devices it cannot see');
  const unmovable = await findGaps(client, 'migrate');
  warnOf(unmovable, 'can plan migrations but not carry them out');
  if (unmovable.length === 0) report('ok', 'may migrate guests');
  const unstorable = await findGaps(client, 'moveDisks');
  warnOf(unstorable, 'cannot move disks to other storages');
  if (unstorable.length === 0) report('ok', 'may move disks');
}

async function checkNodes(client: ApiClient, report: Report): Promise<void> {
  const reader = new ClusterReader({ trackDisks: false, liveAcrossVendors: false });
  const { nodes = [], workloads = [], templates = [] } = (await reader.read(client)).inventory;
  const counts = `nodes: ${nodes.length}, guests: ${workloads.length}, templates: ${templates.length}`;
  report('ok', counts);
  for (const { id, statusReason } of nodes.filter((node) => node.status === 'offline')) {
    const fix = `check ${id}'s network, and run there: systemctl status corosync pveproxy pvestatd`;
    report('warning', `node ${id} takes no workloads: ${statusReason}`, fix);
  }
}

/** Runs the checks on one URL in order, up to the first that fails. */
async function checkUrl(client: ApiClient) {
  const findings: Finding[] = [];
  const report: Report = (level, message, fix) =>
    findings.push({ level, message: `${client.connection.url}: ${message}`, ...(fix && { fix }) });
  let cluster: string | undefined;
  try {
    await checkLogin(client, report);
    await checkPrivileges(client, report);
    const { clusterName } = await readMembership(client);
    cluster = clusterName && client.quote(clusterName);
    report('ok', cluster === undefined ? 'a standalone host' : `cluster ${cluster} has quorum`);
    await checkNodes(client, report);
  } catch (error) {
    const { message, fix } = findingOf(error);
    report('error', error instanceof ConnectorError ? message : client.quote(message), fix);
  }
  return { findings, cluster };
}

export async function checkUrls(clients: readonly ApiClient[]): Promise<Finding[]> {
  const checks = await Promise.all(clients.map(checkUrl));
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
