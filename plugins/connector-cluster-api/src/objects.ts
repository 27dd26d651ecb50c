// The fields that Berth reads, in both v1beta1 and v1beta2.
import { conditionOf, type Condition, type Metadata } from '@berth/kubernetes';
import type { Labels, TaintEffect } from '@berth/sdk';

/** v1beta1 gives `apiVersion`, and v1beta2 only `apiGroup`. */
export interface TemplateReference {
  apiVersion?: string;
  apiGroup?: string;
  kind: string;
  name: string;
}

/** v1beta1 has conditions of its own, and those of v1beta2 under that name. */
interface Conditions {
  conditions?: Condition[];
  v1beta2?: { conditions?: Condition[] };
}

export interface MachineDeployment {
  metadata: Metadata;
  spec?: {
    clusterName?: string;
    replicas?: number;
    paused?: boolean;
    template?: {
      metadata?: { labels?: Labels };
      spec?: {
        failureDomain?: string;
        infrastructureRef?: TemplateReference;
        taints?: { key: string; value?: string; effect: TaintEffect }[];
      };
    };
  };
  status?: Conditions & {
    observedGeneration?: number;
    replicas?: number;
    /** v1beta1 has `updatedReplicas` in its place. */
    upToDateReplicas?: number;
    updatedReplicas?: number;
  };
}

export interface MachineSet {
  metadata: Metadata;
  spec?: { replicas?: number };
}

interface Failure {
  failureReason?: string;
  failureMessage?: string;
}

export interface Machine {
  metadata: Metadata;
  spec?: { providerID?: string };
  status?: Failure &
    Conditions & {
      phase?: string;
      nodeRef?: { name: string };
      addresses?: { type: string; address: string }[];
      deprecated?: { v1beta1?: Failure };
    };
}

export interface MachineTemplate {
  metadata: Metadata;
  spec?: { template?: { spec?: { instanceType?: unknown; vmSize?: unknown } } };
  status?: {
    capacity?: Record<string, string | number>;
    nodeInfo?: { architecture?: string; operatingSystem?: string };
  };
}

export const replicasOf = ({ spec }: MachineDeployment | MachineSet) => spec?.replicas ?? 0;

export function conditionIn({ status }: { status?: Conditions }, type: string) {
  return conditionOf({ status: status?.v1beta2 }, type) ?? conditionOf({ status }, type);
}
