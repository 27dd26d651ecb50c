import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

const { name, version } = JSON.parse(readFileSync(new URL('package.json', import.meta.url), 'utf8'));

// Berth calls this with its SDK, so there is nothing to install.
export default ({ z, secret }) => ({
  name,
  version,
  sdk: '^0.1.0',
  connectors: [
    {
      name: 'new-connector',
      description: 'Reads a list of hosts from a URL, or else from sample.json.',
      options: z.strictObject({ url: z.url().optional(), token: secret().optional() }),

      // It makes no call: a backend that is down must not keep Berth from starting.
      connect: (options) => ({
        read: async (signal) => ({ inventory: toInventory(await fetchHosts(options, signal)) }),
      }),
    },
  ],
});

async function fetchHosts({ url, token }, signal) {
  if (url === undefined) {
    return JSON.parse(await readFile(new URL('sample.json', import.meta.url), { signal }));
  }
  const headers = token ? { authorization: `Bearer ${token.reveal()}` } : {};
  const response = await fetch(url, { headers, signal });
  if (!response.ok) throw new Error(`The backend answered ${response.status}; check url and token`);
  return response.json();
}

// Write null, never 0, for a figure that the backend does not give.
const sizeOf = ({ cores, ramGiB }) => ({
  cpuCores: cores ?? null,
  memoryMiB: ramGiB == null ? null : ramGiB * 1024,
});

export function toInventory({ hosts }) {
  return {
    nodes: hosts.map((host) => ({
      id: host.name,
      status: host.up ? 'ready' : 'offline',
      ...sizeOf(host),
    })),
    workloads: hosts.flatMap((host) =>
      host.guests.map((guest) => ({ id: String(guest.id), nodeId: host.name, ...sizeOf(guest) })),
    ),
  };
}
