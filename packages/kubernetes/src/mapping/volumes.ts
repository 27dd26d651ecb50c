// A PersistentVolume on a node's own disk keeps its data while no pod uses it.
import { matchesAffinity, type Labels, type Requirement } from '@berth/sdk';
import type { Unreadable, VolumeObject } from '../api/objects.js';
import { termOf } from './constraints.js';
import { NODE_NAME } from './names.js';

const DISPOSABLE = 'berth/disposable';
/** Drivers of local storage have keys of their own, such as `topology.topolvm.io/node`. */
const NAMES_ONE_NODE = /(^|[/.])(host|node)-?(name|id)?$/i;
const NAMES_A_SITE = /(zone|region|location)(-id)?$|^kubernetes\.io\/(os|arch)$/i;
/** These drivers keep a volume, or its replicas, on the cluster's own nodes, and its affinity need not say so. */
const ON_THE_NODES = /longhorn|linstor|openebs|portworx|storageos|local|host-?path|lvm/i;
const NETWORK_SOURCES = [
  'awsElasticBlockStore',
  'azureDisk',
  'azureFile',
  'cephfs',
  'cinder',
  'csi',
  'fc',
  'gcePersistentDisk',
  'iscsi',
  'nfs',
  'rbd',
  'vsphereVolume',
];
const UNCLAIMED_PHASES = ['Pending', 'Available'];

/** The cluster's volumes, or why Berth cannot list them. */
export type Volumes = readonly VolumeObject[] | Unreadable;

export const withoutVolumes = (why: string) => `A scale-in keeps every node, because ${why}`;

const namesNodes = ({ key, operator }: Requirement) =>
  operator === 'In' && (key === NODE_NAME || NAMES_ONE_NODE.test(key));

/** False also where Berth cannot tell, as for an affinity by a label that it does not know. */
export function isNetworkStorage({ spec }: VolumeObject): boolean {
  const terms = spec.nodeAffinity?.required?.nodeSelectorTerms ?? [];
  return (
    NETWORK_SOURCES.some((source) => source in spec) &&
    !ON_THE_NODES.test(spec.csi?.driver ?? '') &&
    terms.every(({ matchExpressions = [], matchFields = [] }) =>
      [...matchExpressions, ...matchFields].every(({ key }) => NAMES_A_SITE.test(key)),
    )
  );
}

/** Returns a function that says why a volume keeps the node with the given labels, if one does. */
export function volumeProtection(volumes: Volumes): (labels: Labels) => string | undefined {
  if ('unreadable' in volumes) {
    return () => `a PersistentVolume may have its data there, and ${volumes.unreadable}`;
  }
  const local = volumes.flatMap(({ metadata, spec, status }) => {
    if (UNCLAIMED_PHASES.includes(status?.phase ?? '')) return [];
    if (metadata.annotations?.[DISPOSABLE] === 'true') return [];
    const all = spec.nodeAffinity?.required?.nodeSelectorTerms.map(termOf) ?? [];
    const isOnHost = Boolean(spec.local ?? spec.hostPath);
    const terms = all.filter((term) => isOnHost || term.matchExpressions.some(namesNodes));
    if (!isOnHost && terms.length === 0) return [];
    // A `hostPath` volume needs no affinity, and its data may then be on any node.
    const holds = terms.length > 0 ? 'holds' : 'may hold';
    const reason = `${holds} the data of the PersistentVolume ${metadata.name}; annotate that ${DISPOSABLE}=true if the data may be lost`;
    return { terms, reason };
  });
  return (labels) => local.find(({ terms }) => matchesAffinity(terms, labels))?.reason;
}
