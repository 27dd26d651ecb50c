import { CONFORMANCE_TEST, pluginModule, type Template } from './template.js';

const SAMPLE = `{
  "hosts": [
    { "name": "a", "up": true, "cores": 16, "ramGiB": 64, "guests": [] },
    { "name": "b", "up": true, "cores": 16, "ramGiB": 64, "guests": [{ "id": 101, "cores": 4, "ramGiB": 8 }] }
  ]
}
`;

const FUNCTIONS = `
async function fetchHosts({ url, token }, signal) {
  if (url === undefined) {
    return JSON.parse(await readFile(new URL('sample.json', import.meta.url), { signal }));
  }
  const headers = token ? { authorization: \`Bearer \${token.reveal()}\` } : {};
  const response = await fetch(url, { headers, signal });
  if (!response.ok) throw new Error(\`The backend answered \${response.status}; check url and token\`);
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
`;

const TEST = `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toInventory } from '../index.js';
import { berth } from './berth.js';

${CONFORMANCE_TEST}

test("turns the backend's fields into Berth's", () => {
  const hosts = [{ name: 'a', up: false, cores: 8, guests: [{ id: 7, cores: 2, ramGiB: 4 }] }];
  assert.deepEqual(toInventory({ hosts }), {
    nodes: [{ id: 'a', status: 'offline', cpuCores: 8, memoryMiB: null }],
    workloads: [{ id: '7', nodeId: 'a', cpuCores: 2, memoryMiB: 4096 }],
  });
});
`;

export function connectorTemplate(name: string): Template {
  const connector = `  connectors: [
    {
      name: '${name}',
      description: 'Reads a list of hosts from a URL, or else from sample.json.',
      options: z.strictObject({ url: z.url().optional(), token: secret().optional() }),

      // It makes no call: a backend that is down must not keep Berth from starting.
      connect: (options) => ({
        read: async (signal) => ({ inventory: toInventory(await fetchHosts(options, signal)) }),
      }),
    },
  ],`;
  const imports = "import { readFile } from 'node:fs/promises';\n";
  return {
    purpose:
      'A connector for Berth. It reads hosts from the option `url`, sending `token`, or else from `sample.json`.',
    configuration: `clusters:\n  - { id: lab, connector: '${name}' }`,
    files: {
      'index.js': pluginModule(imports, 'z, secret', connector, FUNCTIONS),
      'sample.json': SAMPLE,
      'test/plugin.test.js': TEST,
    },
  };
}
