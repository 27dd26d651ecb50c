import { inventorySchema } from '../../../packages/sdk/dist/schemas/inventory.js';
import { convert } from '../schemas/convert.js';
import { KeyTables } from './keys.js';
import { blocks } from './markdown.js';

const INTRODUCTION = `# Inventory

An inventory describes a cluster in one YAML or JSON document. It is what \`putInventory\` takes, what \`--inventory\` and the \`inventory\` connector read, and what every connector produces. \`berth inventory\` prints one of any cluster.

\`\`\`yaml
nodes:
  - { id: a, cpuCores: 32, memoryMiB: 262144, zone: z1, labels: { rack: r1 } }
  - { id: b, cpuCores: 32, memoryMiB: 262144, usedCpuCores: 19.2, usedMemoryMiB: 131072 }
storages:
  - { id: ceph, nodeIds: [a, b], shared: true, totalGiB: 9000, usedGiB: 4000 }
templates:
  - { id: debian-13, nodeIds: [a, b] }
workloads:
  - { id: 100, nodeId: a, cpuCores: 4, memoryMiB: 8192, usedCpuCores: 0.7, usedMemoryMiB: 5120 }
\`\`\`

- Any list may be left out. Order never matters, except among a workload's disks and a template's storages.
- An unknown key, a repeated id or a reference to an unknown node is an error.
- A figure that is \`null\` is unknown. A node or a storage with an unknown figure takes nothing.
- Ids, names and labels have at most 256 characters, and reasons 2,000. Words such as \`ready\` take any letter case.
- A file is UTF-8, or UTF-16 with a byte order mark. A number or a boolean may be in quotes. \`1,024\` and \`4 GB\` are refused.
- For completion in an editor, make this the file's first line: \`# yaml-language-server: $schema=node_modules/berth/schemas/inventory.schema.json\`.

## The document`;

export const inventoryPage = () =>
  blocks(INTRODUCTION, new KeyTables(2).of(convert(inventorySchema)));
