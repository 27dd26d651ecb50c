import { checkLists, findingOf, rightTo, type ApiClient, type Resource } from '@berth/kubernetes';
import type { Finding, Reading } from '@berth/sdk';
import { GROUP, Management } from './management.js';
import { AUTOSCALER_SIZE, nodeGroupsOf, type NodeGroup } from './node-group.js';
import type { ClusterApiOptions } from './options.js';

/** Asks the server, which changes nothing. */
async function checkRight(api: ApiClient, verb: string, resource: Resource, signal: AbortSignal) {
  const { plural, namespace, name, subresource } = resource;
  const body = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    spec: {
      resourceAttributes: { verb, group: GROUP, resource: plural, subresource, namespace, name },
    },
  };
  const { status } = await api.request<{ status?: { allowed?: boolean } }>(
    { method: 'POST', path: '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews', body },
    signal,
  );
  return status?.allowed ? undefined : rightTo(verb, resource);
}

async function checkGroup(
  api: ApiClient,
  management: Management,
  { name, deployment: { metadata } }: NodeGroup,
  signal: AbortSignal,
): Promise<Finding[]> {
  const scale = management.scaleOf(metadata);
  const missing =
    (await checkRight(api, 'get', { ...scale, subresource: undefined }, signal)) ??
    (await checkRight(api, 'update', scale, signal));
  const findings: Finding[] = [
    missing
      ? {
          level: 'warning',
          message: `Berth can recommend nodes for ${name}, but not order them`,
          fix: `grant Berth's account the RBAC right to ${missing}`,
        }
      : { level: 'ok', message: `Berth may scale ${name}` },
  ];
  if (Object.values(AUTOSCALER_SIZE).every((key) => metadata.annotations?.[key] !== undefined)) {
    findings.push({
      level: 'warning',
      message: `If Cluster Autoscaler runs, it scales ${name} too, and only one scaler may own it`,
      fix: 'replace its two node-group size annotations with berth/min-size and berth/max-size',
    });
  }
  return findings;
}

export async function checkManagement(
  api: ApiClient,
  options: ClusterApiOptions,
  signal: AbortSignal,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  try {
    const management = await Management.open(api, options, signal);
    findings.push({ level: 'ok', message: `Cluster API is served as ${management.apiVersion}` });
    const { groups } = nodeGroupsOf(await management.deployments());
    const machines = management.resource('machines', groups[0]?.deployment.metadata.namespace);
    findings.push(...(await checkLists(api, [machines], signal)));
    for (const group of groups)
      findings.push(...(await checkGroup(api, management, group, signal)));
  } catch (error) {
    findings.push(findingOf(error));
  }
  return findings;
}

export const warningsIn = ({ warnings = [] }: Reading) =>
  warnings.map((message): Finding => ({ level: 'warning', message }));

export const isError = ({ level }: Finding) => level === 'error';
