import type { KubernetesNode } from '@berth/kubernetes';
import { DEPLOYMENT_LABEL, GROUP } from './management.js';
import { conditionIn, type Machine } from './objects.js';

const MAX_MESSAGE_LENGTH = 500;
/** Each provider has its own words, and most pass on their cloud's. */
const NO_CAPACITY =
  /insufficient|out ?of ?(capacity|stock)|sold ?out|quota.*exceed|exceed.*quota|(instance|vcpu)LimitExceeded|SkuNotAvailable|AllocationFailed|RESOURCE_POOL_EXHAUSTED|no valid host/i;
const FAILURE_REASON = /Fail|Error/;
/** A provider tries again after an error, and one such as throttling soon passes. */
const PATIENCE_MS = 120_000;

export const deploymentNameOf = ({ metadata }: Machine) => metadata.labels?.[DEPLOYMENT_LABEL];
export const hasNode = ({ status }: Machine) => Boolean(status?.nodeRef);
export const isDeleting = ({ metadata }: Machine) => metadata.deletionTimestamp !== undefined;

/** Since v1beta2, a condition is all that tells of a failure. */
function infrastructureFailureOf(machine: Machine): string | undefined {
  const condition = conditionIn(machine, 'InfrastructureReady');
  if (condition?.status !== 'False') return undefined;
  const { reason = '', message, lastTransitionTime = '' } = condition;
  const why = [reason, message].filter(Boolean).join(': ');
  const hasLasted = Date.now() - Date.parse(lastTransitionTime) >= PATIENCE_MS;
  return NO_CAPACITY.test(why) || (FAILURE_REASON.test(reason) && hasLasted) ? why : undefined;
}

/** A sentence, for a Machine that its provider cannot build. */
export function failureOf(machine: Machine): string | undefined {
  const { metadata, status } = machine;
  const { failureReason, failureMessage } = { ...status?.deprecated?.v1beta1, ...status };
  const why =
    [failureReason, failureMessage].filter(Boolean).join(': ') ||
    (infrastructureFailureOf(machine) ?? '');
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
