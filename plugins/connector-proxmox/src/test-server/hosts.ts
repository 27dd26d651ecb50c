import type { TestCluster, TestNode } from './cluster.js';
import type { Context } from './rows.js';

const VERSIONS = { 8: '8.4.21', 9: '9.2.11' };

const X86_64_V3 =
  'fpu lm pni ssse3 sse4_1 sse4_2 popcnt aes avx avx2 bmi1 bmi2 f16c fma abm movbe xsave';

export function versionOf(
  node: TestNode | undefined,
  { version }: Pick<Context, 'version'>,
): string {
  return node?.pveVersion ?? VERSIONS[version];
}

export function isAtLeast(version: string, other: string): boolean {
  return version.localeCompare(other, 'en', { numeric: true }) >= 0;
}

export function vendorOf({ cpuModel = '' }: TestNode): string {
  return cpuModel.includes('AMD') ? 'AuthenticAMD' : 'GenuineIntel';
}

export function flagsOf(node: TestNode): string[] {
  const virtualization = vendorOf(node) === 'AuthenticAMD' ? 'svm' : 'vmx';
  return [...(node.cpuFlags ?? X86_64_V3.split(' ')), virtualization];
}

export function bridgesOf({ bridges = { vmbr0: {} } }: TestNode) {
  return Object.entries(bridges).map(([iface, fields]) => ({
    iface,
    type: 'bridge',
    active: 1,
    ...fields,
  }));
}

export function isActive(storageId: string, node: string, { storages }: TestCluster): boolean {
  const { nodes, unavailableOn = [], diedOn = [] } = storages.find(({ id }) => id === storageId)!;
  return nodes?.includes(node) !== false && ![...unavailableOn, ...diedOn].includes(node);
}
