import type { PodSpec } from '../api/objects.js';

const PORT = /^(tcp|udp|sctp)\/\d+$/;
const ADDRESS = /^[\da-f.:]{1,45}$/i;

/** An init container holds no port unless it is a sidecar. On the host's network, each container port is the host's. */
export function hostPortsOf({ containers, initContainers = [], hostNetwork }: PodSpec): string[] {
  const sidecars = initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always');
  const entries = [...containers, ...sidecars]
    .flatMap(({ ports = [] }) => ports)
    .flatMap(({ hostPort, containerPort, protocol, hostIP = '' }) => {
      const number = hostPort || (hostNetwork ? containerPort : 0);
      const port = `${protocol || 'TCP'}/${number}`.toLowerCase();
      if (!PORT.test(port) || number < 1 || number > 65_535) return [];
      return ADDRESS.test(hostIP) && hostIP !== '0.0.0.0' ? `${port}@${hostIP}` : port;
    });
  return [...new Set(entries)];
}

export const withoutAddress = (entry: string) => entry.split('@')[0]!;
