import { createHash } from 'node:crypto';
import type { Labels } from '@berth/sdk';

export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';
export const OLD_ZONE = 'failure-domain.beta.kubernetes.io/zone';
export const REGION = 'topology.kubernetes.io/region';
export const OLD_REGION = 'failure-domain.beta.kubernetes.io/region';
/** Not a real label. Berth gives it to each node, so that `matchFields` works like any selector. */
export const NODE_NAME = 'metadata.name';
/** The annotation on a node that Berth has cordoned. Its value is the decision's id. */
export const REMOVAL = 'berth/removal';

const MAX_LENGTH = 256;
const HASH_LENGTH = 16;
/** The most taints, or rules of one kind, that Berth's model takes. */
export const MAX_RULES = 64;

/** Kubernetes allows names and keys of 317 characters. Equal ones stay equal, and others apart. */
export function shorten(text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  const hash = createHash('sha256').update(text).digest('hex').slice(0, HASH_LENGTH);
  return `${text.slice(0, MAX_LENGTH - HASH_LENGTH - 1)}~${hash}`;
}

export function shortenKeys(labels: Labels = {}): Labels {
  if (Object.keys(labels).every((key) => key.length <= MAX_LENGTH)) return labels;
  return Object.fromEntries(Object.entries(labels).map(([key, value]) => [shorten(key), value]));
}
