import type { Taint } from '@berth/sdk';
import type { NodeObject } from '../api/objects.js';

const JOINING_MS = 15 * 60_000;

const STARTUP_TAINTS = [
  /^node\.kubernetes\.io\/(not-ready|network-unavailable)$/,
  /^node\.(cloudprovider\.kubernetes|cluster\.x-k8s)\.io\/uninitialized$/,
  /^(startup|ignore)-taint\.cluster-autoscaler\.kubernetes\.io\//,
  // Cilium and several storage drivers.
  /\/agent-not-ready$/,
];

/** Controllers set these on a node for its state, whatever its flavor. */
const STATUS_TAINTS = [
  /^node\.[\w.-]*(kubernetes|x-k8s)\.io\//,
  /^\w+(By|Of)ClusterAutoscaler$/,
  /^status-taint\.cluster-autoscaler\.kubernetes\.io\//,
  /^karpenter\.sh\/disrupt(ed|ion)$/,
  /^aws-node-termination-handler\//,
  /^cloud\.google\.com\/impending-node-termination$/,
];

export interface Startup {
  /** Milliseconds since the epoch. */
  readonly now: number;
  /** Taint keys, on top of the well-known ones. */
  readonly startupTaints: readonly string[];
  readonly statusTaints: readonly string[];
}

export function isStartupTaint({ key }: Taint, { startupTaints }: Startup): boolean {
  return startupTaints.includes(key) || STARTUP_TAINTS.some((pattern) => pattern.test(key));
}

export function isStatusTaint({ key }: Taint, { statusTaints }: Startup): boolean {
  return statusTaints.includes(key) || STATUS_TAINTS.some((pattern) => pattern.test(key));
}

/** Milliseconds since the epoch. */
export const createdAt = ({ metadata }: NodeObject) =>
  Date.parse(metadata.creationTimestamp ?? '') || 0;

export const isYoung = (node: NodeObject, { now }: Startup) => now - createdAt(node) < JOINING_MS;
