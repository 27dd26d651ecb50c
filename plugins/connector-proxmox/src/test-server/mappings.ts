import { holds } from './acl.js';
import type { Backend } from './backend.js';
import type { TestCluster, TestGuest } from './cluster.js';
import { linesOf } from './guests.js';

const KIND_BY_KEY: Readonly<Record<string, string>> = {
  hostpci: 'pci',
  usb: 'usb',
  virtiofs: 'dir',
};

/** The devices and directories that a VM names by a mapping. */
export function mappedResources(guest: TestGuest) {
  return linesOf(guest).flatMap(([key, line]) => {
    const kind = KIND_BY_KEY[key.replace(/\d+$/, '')];
    const name = (kind === 'dir' ? /^(?:dirid=)?([\w-]+)/ : /mapping=([\w-]+)/).exec(line)?.[1];
    return kind && name ? { key, kind, name } : [];
  });
}

function nodesWith(name: string, { mappings, nodes }: TestCluster): string[] {
  return mappings?.[name] ?? nodes.map((node) => node.name);
}

export function missingMappings(guest: TestGuest, node: string, cluster: TestCluster): string[] {
  return mappedResources(guest)
    .filter(({ name }) => !nodesWith(name, cluster).includes(node))
    .map(({ key }) => key);
}

export function listMappings(kind: string, { cluster, acl }: Backend) {
  const used = cluster.guests.flatMap(mappedResources).filter((each) => each.kind === kind);
  return [...new Set(used.map(({ name }) => name))]
    .filter((id) => holds(acl, `/mapping/${kind}/${id}`, 'Mapping.Audit'))
    .map((id) => ({ id, map: nodesWith(id, cluster).map((node) => `id=1234:5678,node=${node}`) }));
}
