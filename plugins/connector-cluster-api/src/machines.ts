import type { KubernetesNode } from '@berth/kubernetes';
import { DEPLOYMENT_LABEL, GROUP } from './management.js';
import type { Machine } from './objects.js';

const MAX_MESSAGE_LENGTH = 500;

export const deploymentNameOf = ({ metadata }: Machine) => metadata.labels?.[DEPLOYMENT_LABEL];
export const hasNode = ({ status }: Machine) => Boolean(status?.nodeRef);
export const isDeleting = ({ metadata }: Machine) => metadata.deletionTimestamp !== undefined;

/** A sentence, for a Machine that its provider has given up on. */
export function failureOf({ metadata, status }: Machine): string | undefined {
  const { failureReason, failureMessage } = { ...status?.deprecated?.v1beta1, ...status };
  const why = [failureReason, failureMessage].filter(Boolean).join(': ');
  if (!why && status?.phase !== 'Failed') return undefined;
  return `The Machine ${metadata.name} failed${why && `: ${why.slice(0, MAX_MESSAGE_LENGTH)}`}`;
}

const internalIPs = (addresses: KubernetesNode['addresses'] = []) =>
  addresses.filter(({ type }) => type === 'InternalIP').map(({ address }) => `ip ${address}`);

/** A node registers a while before its Machine names it, and must count as the Machine's at once. */
export function machineFinder(machines: readonly Machine[]) {
  const byMark = new Map<string, Machine>();
  for (const machine of machines) {
    const { metadata, spec, status } = machine;
    const marks = [`machine ${metadata.name}`];
    if (spec?.providerID) marks.push(`provider ${spec.providerID}`);
    if (status?.nodeRef) marks.push(`node ${status.nodeRef.name}`);
    else if (!failureOf(machine)) {
      marks.push(`node ${metadata.name}`, ...internalIPs(status?.addresses));
    }
    for (const mark of marks) byMark.set(mark, machine);
  }
  return ({ name, annotations, providerID, addresses }: KubernetesNode): Machine | undefined =>
    [
      `provider ${providerID ?? ''}`,
      `machine ${annotations[`${GROUP}/machine`] ?? ''}`,
      `node ${name}`,
      ...internalIPs(addresses),
    ]
      .map((mark) => byMark.get(mark))
      .find(Boolean);
}
