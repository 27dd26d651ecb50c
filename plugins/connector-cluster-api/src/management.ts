import { orOnStatus, StatusError } from '@berth/connector-kit';
import {
  fixForRights,
  type ApiClient,
  type Metadata,
  type Resource,
  type Right,
} from '@berth/kubernetes';
import { ConnectorError } from '@berth/sdk';
import type {
  Machine,
  MachineDeployment,
  MachineSet,
  MachineTemplate,
  TemplateReference,
} from './objects.js';
import type { ClusterApiOptions } from './options.js';

export const GROUP = 'cluster.x-k8s.io';
export const DEPLOYMENT_LABEL = `${GROUP}/deployment-name`;
const VERSIONS = [`${GROUP}/v1beta2`, `${GROUP}/v1beta1`];

type Name = Pick<Metadata, 'namespace' | 'name'>;

/** Such as `cluster.x-k8s.io/v1beta2`, the newest first. None if the group is not installed. */
async function versionsOf(api: ApiClient, group: string, signal: AbortSignal): Promise<string[]> {
  const call = { method: 'GET', path: `/apis/${encodeURIComponent(group)}` } as const;
  const served = await api
    .request<{ versions: { groupVersion: string }[] }>(call, signal)
    .catch(orOnStatus(404, undefined));
  return served?.versions.map(({ groupVersion }) => groupVersion) ?? [];
}

/** One cluster's objects in the management cluster, for the length of one read or one call. */
export class Management {
  private constructor(
    private readonly api: ApiClient,
    readonly options: ClusterApiOptions,
    readonly apiVersion: string,
    private readonly signal: AbortSignal,
  ) {}

  /** Asks for the version each time, so that an upgrade needs no restart. */
  static async open(api: ApiClient, options: ClusterApiOptions, signal: AbortSignal) {
    const served = await versionsOf(api, GROUP, signal);
    const apiVersion = VERSIONS.find((version) => served.includes(version));
    if (apiVersion) return new Management(api, options, apiVersion, signal);
    throw new ConnectorError(
      `The cluster serves neither ${VERSIONS.join(' nor ')}`,
      'point the option management at the cluster that holds the MachineDeployments',
    );
  }

  resource(plural: string, namespace = this.options.namespace): Resource {
    return { apiVersion: this.apiVersion, plural, namespace };
  }

  scaleOf({ namespace, name }: Name): Resource {
    return { ...this.resource('machinedeployments', namespace), name, subresource: 'scale' };
  }

  rightsToScale(deployment: Name): Right[] {
    const scale = this.scaleOf(deployment);
    return [
      ['get', { ...scale, subresource: undefined }],
      ['update', scale],
    ];
  }

  rightsToDelete(deployment: Name): Right[] {
    return [
      ...this.rightsToScale(deployment),
      ['list', this.resource('machinesets', deployment.namespace)],
      ['patch', this.resource('machines', deployment.namespace)],
    ];
  }

  async deployments(): Promise<MachineDeployment[]> {
    const { clusterName } = this.options;
    const resource = this.resource('machinedeployments');
    const ours = (await this.api.list<MachineDeployment>(resource, this.signal)).filter(
      ({ metadata, spec }) =>
        (spec?.clusterName ?? metadata.labels?.[`${GROUP}/cluster-name`]) === clusterName,
    );
    const namespaces = [...new Set(ours.map(({ metadata }) => metadata.namespace))];
    if (namespaces.length <= 1) return ours;
    throw new ConnectorError(
      `The namespaces ${namespaces.join(', ')} each have a cluster named ${clusterName}`,
      'set the option namespace',
    );
  }

  /** Undefined once it is gone. */
  async deployment({ namespace, name }: Name): Promise<MachineDeployment | undefined> {
    const resource = { ...this.resource('machinedeployments', namespace), name };
    return this.api.get<MachineDeployment>(resource, this.signal).catch(orOnStatus(404, undefined));
  }

  /** The deployments are all in one namespace. */
  async machines(deployments: readonly Name[]): Promise<Machine[]> {
    if (deployments.length === 0) return [];
    const labelSelector = `${DEPLOYMENT_LABEL} in (${deployments.map(({ name }) => name).join()})`;
    const resource = this.resource('machines', deployments[0]!.namespace);
    return this.api.list<Machine>(resource, this.signal, { labelSelector });
  }

  machineSets({ namespace, name }: Name): Promise<MachineSet[]> {
    const labelSelector = `${DEPLOYMENT_LABEL} in (${name})`;
    return this.api.list(this.resource('machinesets', namespace), this.signal, { labelSelector });
  }

  /** Null removes the annotation. Fails with 409 if the Machine has changed since it was read. */
  async annotate({ metadata }: Machine, key: string, value: string | null): Promise<void> {
    const { namespace, name, resourceVersion } = metadata;
    const body = { metadata: { resourceVersion, annotations: { [key]: value } } };
    await this.api.patch({ ...this.resource('machines', namespace), name }, body, this.signal);
  }

  /** Undefined when Berth's account has them all. */
  fixForRights(rights: readonly Right[]): Promise<string | undefined> {
    return fixForRights(this.api, rights, this.signal);
  }

  /** Providers share one API group, and each serves its kinds at only some of the group's versions. */
  async templates(reference: TemplateReference, namespace?: string): Promise<MachineTemplate[]> {
    const { kind } = reference;
    const group =
      reference.apiGroup ?? reference.apiVersion?.split('/')[0] ?? `infrastructure.${GROUP}`;
    // Cluster API requires a provider to name its resources after their kinds.
    const plural = `${kind.toLowerCase()}s`;
    for (const apiVersion of await versionsOf(this.api, group, this.signal)) {
      const templates = await this.api
        .list<MachineTemplate>({ apiVersion, plural, namespace }, this.signal)
        .catch(orOnStatus(404, undefined));
      if (templates) return templates;
    }
    throw new StatusError(`No version of ${group} serves ${kind}`, undefined, 404);
  }

  /** Fails with 409 if the deployment has changed since it was read. */
  async scale({ metadata }: MachineDeployment, replicas: number): Promise<void> {
    const { namespace, name, resourceVersion } = metadata;
    const body = {
      apiVersion: 'autoscaling/v1',
      kind: 'Scale',
      metadata: { namespace, name, resourceVersion },
      spec: { replicas },
    };
    await this.api.update(this.scaleOf(metadata), body, this.signal);
  }
}
