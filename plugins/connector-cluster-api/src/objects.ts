// The fields that Berth reads, in both v1beta1 and v1beta2.
import type { Metadata } from '@berth/kubernetes';
import type { Labels } from '@berth/sdk';

/** v1beta1 gives `apiVersion`, and v1beta2 only `apiGroup`. */
export interface TemplateReference {
  apiVersion?: string;
  apiGroup?: string;
  kind: string;
  name: string;
}

export interface MachineDeployment {
  metadata: Metadata & { generation?: number };
  spec?: {
    clusterName?: string;
    replicas?: number;
    paused?: boolean;
    template?: {
      metadata?: { labels?: Labels };
      spec?: { failureDomain?: string; infrastructureRef?: TemplateReference };
    };
  };
}

interface Failure {
  failureReason?: string;
  failureMessage?: string;
}

export interface Machine {
  metadata: Metadata;
  spec?: { providerID?: string };
  status?: Failure & {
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

export const replicasOf = ({ spec }: MachineDeployment) => spec?.replicas ?? 0;
