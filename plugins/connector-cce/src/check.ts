import { findingOf, orOnStatus } from '@berth/connector-kit';
import type { Finding } from '@berth/sdk';
import type { CloudClient } from './api/client.js';
import type { PoolReader, PoolReading } from './read/pool-reader.js';
import { TOKEN_CANNOT_DELETE } from './remove/fleet.js';
import { LIFETIME_MS, TOKEN_CANNOT_ORDER } from './scale/expiry.js';

const PLANS_ONLY = 'can plan a scale-out but not carry it out: ';

function poolFindings({ pools, warnings }: PoolReading): Finding[] {
  if (pools.length === 0) {
    const fix = 'create a node pool in CCE; DefaultPool cannot be scaled';
    return [{ level: 'warning', message: 'the cluster has no node pool to grow', fix }];
  }
  const findings = pools.flatMap(({ id, flavors = [] }): Finding[] => {
    const open = flavors.filter((flavor) => flavor.unavailable === undefined);
    const message = `pool ${id}: ${open.length} of ${flavors.length} flavors can be ordered`;
    if (open.length > 0 && open.length === flavors.length) return [{ level: 'ok', message }];
    const reasons = new Set(flavors.flatMap((flavor) => flavor.unavailable ?? []));
    const fix = 'mend the cause, or add a scale group of another flavor or zone';
    return [{ level: 'warning', message: `${message} (${[...reasons].join('; ')})`, fix }];
  });
  return [...findings, ...warnings.map((message): Finding => ({ level: 'warning', message }))];
}

/** An order is safe only if the gateway lets it expire, which two reads that are signed alike can show. */
async function checkExpiry(client: CloudClient, signal: AbortSignal): Promise<Finding> {
  if (!client.signs) return { level: 'warning', message: PLANS_ONLY + TOKEN_CANNOT_ORDER };
  const isAccepted = (expiresAt: number) =>
    client.listPools(signal, expiresAt).then(() => true, orOnStatus(401, false));
  const { at } = await client.listPools(signal);
  const fix =
    "point cceEndpoint at Huawei Cloud's own gateway, and execute no scale-out until this passes";
  if (!(await isAccepted(at + LIFETIME_MS))) {
    const message =
      'CCE refuses a request that is signed to expire soon, so it would refuse every order';
    return { level: 'error', message, fix };
  }
  if (await isAccepted(at - LIFETIME_MS)) {
    const message =
      'CCE accepts a request that should have expired, so an order that arrived late could delete nodes';
    return { level: 'error', message, fix };
  }
  return {
    level: 'ok',
    message: 'CCE refuses a request that has expired, so a late order has no effect',
  };
}

/** Reads only. CCE has no way to try `cce:nodepool:scale` without using it. */
export async function checkCloud(
  client: CloudClient,
  reader: PoolReader,
  signal: AbortSignal,
): Promise<Finding[]> {
  try {
    await client.listPools(signal);
  } catch (error) {
    return [findingOf(error)];
  }
  const findings: Finding[] = [
    { level: 'ok', message: 'CCE is reachable, accepts the credentials and lists the node pools' },
  ];
  try {
    const nodes = await client.nodes(signal);
    const message = `CCE lists ${nodes.length} nodes; cce:nodepool:scale is first tried by an order`;
    findings.push({ level: 'ok', message });
  } catch (error) {
    const finding = findingOf(error);
    findings.push({ ...finding, level: 'warning', message: PLANS_ONLY + finding.message });
  }
  findings.push(await checkExpiry(client, signal).catch(findingOf));
  try {
    findings.push(...poolFindings(await reader.read(signal)));
  } catch (error) {
    findings.push(findingOf(error));
  }
  return findings;
}

/** CCE has no way to try `cce:node:delete` without using it either. */
export async function checkDeleting(client: CloudClient, signal: AbortSignal): Promise<Finding> {
  const cannot = 'nodeRemoval is delete, but ';
  if (!client.signs) return { level: 'error', message: cannot + TOKEN_CANNOT_DELETE };
  try {
    await client.nodes(signal);
    return {
      level: 'ok',
      message: 'Berth deletes nodes; cce:node:delete is first tried by a removal',
    };
  } catch (error) {
    const finding = findingOf(error);
    return { ...finding, message: cannot + finding.message };
  }
}
