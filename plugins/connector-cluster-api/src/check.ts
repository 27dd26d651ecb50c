import { findingOf } from '@berth/connector-kit';
import { checkLists, type ApiClient } from '@berth/kubernetes';
import type { Finding, Reading } from '@berth/sdk';
import { Management } from './management.js';
import { hasAutoscalerSizes, nodeGroupsOf, type NodeGroup } from './node-group.js';
import type { ClusterApiOptions } from './options.js';
import { resetRiskOf } from './replicas-reset.js';

async function checkScaling(
  management: Management,
  { name, deployment: { metadata } }: NodeGroup,
): Promise<Finding> {
  const fix = await management.fixForRights(management.rightsToScale(metadata));
  return fix
    ? {
        level: 'warning',
        message: `Berth can recommend nodes for ${name}, but not order them`,
        fix,
      }
    : { level: 'ok', message: `Berth may scale ${name}` };
}

async function checkDeleting(
  management: Management,
  { name, deployment: { metadata } }: NodeGroup,
): Promise<Finding> {
  const fix = await management.fixForRights(management.rightsToDelete(metadata));
  return fix
    ? {
        level: 'error',
        message: `nodeRemoval is delete, but Berth may not delete Machines of ${name}`,
        fix,
      }
    : { level: 'ok', message: `Berth may delete Machines of ${name}` };
}

/** Cluster Autoscaler may run anywhere, and leaves no mark on a deployment until it scales it. */
function autoscalerWarning(
  { name, deployment }: NodeGroup,
  options: ClusterApiOptions,
): Finding | undefined {
  if (options.clusterAutoscaler === 'absent' || !hasAutoscalerSizes(deployment)) return undefined;
  return {
    level: 'warning',
    message: `If Cluster Autoscaler runs, it scales ${name} too, and only one scaler may own it`,
    fix: "keep its size annotations, narrow Cluster Autoscaler's --node-group-auto-discovery to a label that it lacks, and set the option clusterAutoscaler: absent",
  };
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
    const { groups } = nodeGroupsOf(await management.deployments(), management.options);
    const machines = management.resource('machines', groups[0]?.deployment.metadata.namespace);
    findings.push(...(await checkLists(api, [machines], signal)));
    for (const group of groups) {
      const risks = [resetRiskOf(group), autoscalerWarning(group, options)].flatMap(
        (risk) => risk ?? [],
      );
      findings.push(await checkScaling(management, group), ...risks);
      if (options.nodeRemoval === 'delete') findings.push(await checkDeleting(management, group));
    }
  } catch (error) {
    findings.push(findingOf(error));
  }
  return findings;
}

/** A read's warnings, but for those that the findings have already given. */
export function warningsIn({ warnings = [] }: Reading, findings: readonly Finding[]): Finding[] {
  return warnings
    .filter((warning) => !findings.some(({ message }) => message === warning))
    .map((message) => ({ level: 'warning', message }));
}

export const isError = ({ level }: Finding) => level === 'error';
