import { findingOf } from '@berth/connector-kit';
import type { Finding } from '@berth/sdk';
import type { ApiClient } from './api/client.js';
import { LIFECYCLE_FIX, NODE_WRITE_FIX } from './api/fixes.js';
import { sendsCredentialsUnencrypted, type NomadOptions } from './api/options.js';
import { flavorFindings } from './check-flavors.js';
import { requireFullView } from './read/access.js';
import { ClusterReader } from './read/reader.js';

function* transportFindings(options: NomadOptions): Generator<Finding> {
  if (options.skipVerify && options.address.startsWith('https:')) {
    const fix = 'set caFile, and remove skipVerify or NOMAD_SKIP_VERIFY';
    yield { level: 'warning', message: "Nomad's certificate is not verified", fix };
  }
  if (sendsCredentialsUnencrypted(options)) {
    const fix = 'turn on TLS in Nomad, and use an https address';
    yield { level: 'warning', message: 'credentials are sent unencrypted', fix };
  }
}

export async function check(
  client: ApiClient,
  options: NomadOptions,
  signal: AbortSignal,
): Promise<Finding[]> {
  const findings = [...transportFindings(options)];
  try {
    const access = await requireFullView(client, signal);
    const { grantedBy, mayDrain, mayStopAllocations } = access;
    findings.push({ level: 'ok', message: `sees nodes and every namespace: ${grantedBy}` });
    findings.push(
      mayDrain
        ? { level: 'ok', message: 'may drain nodes' }
        : { level: 'warning', message: 'can plan, but not drain nodes', fix: NODE_WRITE_FIX },
    );
    if (options.killBatchAtDeadline && !mayStopAllocations) {
      const message = 'cannot stop batch work, as killBatchAtDeadline asks';
      findings.push({ level: 'warning', message, fix: LIFECYCLE_FIX });
    }
    const { inventory, warnings = [] } = await new ClusterReader(client, options).read(signal);
    findings.push(...flavorFindings(inventory, access, options));
    findings.push(...warnings.map((message): Finding => ({ level: 'warning', message })));
  } catch (error) {
    findings.push(findingOf(error));
  }
  return findings.map((finding) => ({
    ...finding,
    message: `${options.address}: ${finding.message}`,
  }));
}
