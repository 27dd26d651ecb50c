// The real programs that each suite needs, and where to find them.
import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { condaPrefix } from '@berth/local-postgres';

/** By the suite's folder. The packages are conda-forge's. */
export const SUITES = {
  nomad: { programs: ['nomad'], packages: ['nomad=1.11'] },
  kubernetes: {
    programs: ['etcd', 'kube-apiserver', 'kube-scheduler', 'kube-controller-manager'],
    packages: ['etcd', 'kubernetes-server=1.34'],
  },
};

export type Suite = keyof typeof SUITES;

export const installPrefix = () => join(dirname(condaPrefix()), 'integration');

/** Undefined when it is not installed. */
export function findProgram(name: string): string | undefined {
  const folders = [join(installPrefix(), 'bin'), ...(process.env.PATH ?? '').split(delimiter)];
  return folders
    .filter(Boolean)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path));
}

export const missingFor = (suite: Suite) =>
  SUITES[suite].programs.filter((name) => !findProgram(name));
