import { SERVER_VARIABLES } from '../../../apps/cli/dist/help/variables.js';
import { policySchema } from '../../../packages/engine/dist/index.js';
import { configSchema } from '../../../packages/host/dist/config.js';
import { DEFAULT_STRATEGIES } from '../../../packages/host/dist/defaults.js';
import { loadRegistry } from '../../../packages/host/dist/index.js';
import { listedPriceSchema } from '../../../packages/host/dist/price-list.js';
import type { Strategy } from '../../../packages/sdk/dist/index.js';
import { convert } from '../schemas/convert.js';
import { KeyTables } from './keys.js';
import { blocks, code, described, linkTo, sentences } from './markdown.js';
import { variablesTable } from './variables.js';

type Extension = Pick<Strategy, 'name' | 'description' | 'options'>;

const INTRODUCTION = `# Configuration

Berth is set up by [environment variables](#environment) and by one file, [\`berth.yaml\`](#berthyaml). The file has each cluster's [policy](#policy), and the options of its [connector](#connectors) and of its [strategies](#strategies). A [price list](#price-list) is a file of its own.

\`\`\`yaml
defaultPolicy:
  overcommit: { cpu: 4 }
clusters:
  - id: fra1
    connector: proxmox
    options: { urls: ['https://pve1:8006'], token: '\${PVE_TOKEN}', caFile: pve-root-ca.pem }
    labels: { region: eu }
    policy: { place: { strategy: topsis }, spareNodes: 1 }
\`\`\`

\`berth check\` tests the file, the database and every backend. For completion in an editor, make this the file's first line: \`# yaml-language-server: $schema=node_modules/berth/schemas/berth.schema.json\`.`;

const ENVIRONMENT = `## Environment

The server reads these once, at its start. An empty variable counts as unset. \`DATABASE_URL\` and \`BERTH_ADMIN_TOKEN\` may name a file instead, as \`\${file:PATH}\`. [The command line](cli.md#environment) has some more.`;

const FILE = `## berth.yaml

- An unknown key is an error. A number is never negative, unless it is a priority.
- \`\${NAME}\` in a value is replaced by the environment variable. Write \`$\${NAME}\` to keep it as it is.
- \`\${file:PATH}\` is replaced by the content of that file, without the white space around it. The file must be neither empty nor over 1 MiB. This is refused in a policy, in \`plugins\` and \`signIn\`, and in a cluster's \`id\`, \`connector\` and \`labels\`, which are stored or shown.
- The file is UTF-8, or UTF-16 with a byte order mark. A number or a boolean may be in quotes, or come from a variable. \`1,024\` and \`4 GB\` are refused.
- A relative path starts at the folder of \`berth.yaml\`.
- SIGHUP reads the file and its secrets again. If it has a fault or is empty, the old configuration stays whole.`;

const POLICY = `## Policy

These keys go under \`defaultPolicy\`, or under a cluster's \`policy\`. What a connector's options imply goes over \`defaultPolicy\`, and gives way to the cluster's own. \`berth cluster policy ID\` shows the result. A share is a fraction, such as 0.9 for 90%.`;

const STRATEGIES = `## Strategies

A strategy's options go under \`options\` beside its name in the policy, in a request's \`strategy\`, or in \`--option\`. Only the ratio of a strategy's weights matters, and they must not all be 0.`;

const PRICE_LIST = `## Price list

\`--prices\` reads what a node of each type costs an hour, in YAML or JSON.

\`\`\`yaml
m5.2xlarge: 0.384
m5.2xlarge/spot: 0.15
m5.large: { price: 0.096, cpuCores: 2, memoryMiB: 8192 }
m5.xlarge:
  - { price: 0.192 }
  - { price: 0.214, zone: eu-west-1c }
\`\`\`

It may also be a list of entries, each with its \`id\`, as the policy's \`flavors\` is.`;

/** The method that answers each section of the policy, and what that is called. */
const QUESTIONS = [
  ['place', 'place', 'placements'],
  ['rebalance', 'migrate', 'migrations'],
  ['scaleIn', 'scaleIn', 'scale-ins'],
  ['scaleOut', 'scaleOut', 'scale-outs'],
] as const;

function usesOf(strategy: Strategy): string {
  const uses = QUESTIONS.filter(([, method]) => strategy[method]).map(([section, , name]) =>
    DEFAULT_STRATEGIES[section] === strategy.name ? `${name} (the default)` : name,
  );
  return `It is for ${uses.join(' and ')}.`;
}

function catalogOf<One extends Extension>(
  extensions: ReadonlyMap<string, One>,
  noteOn?: (extension: One) => string,
): string {
  const tables = new KeyTables(4);
  const sections = [...extensions.values()].map((one) => {
    const { name, description, options } = one;
    return blocks(
      `### ${code(name)}`,
      sentences(described(name, description), noteOn?.(one), !options && 'It takes no options.'),
      options && tables.of(convert(options), name),
    );
  });
  const names = [...extensions.keys()].map((name) => linkTo(name, code(name)));
  return names.length === 0
    ? 'None is built in.'
    : blocks(`These are built in: ${names.join(', ')}.`, ...sections);
}

export async function configurationPage(): Promise<string> {
  const { connectors, strategies, filters } = await loadRegistry({ specifiers: [], folder: '.' });
  const policy = convert(policySchema);
  for (const [section, usual] of Object.entries(DEFAULT_STRATEGIES))
    policy.properties![section]!.properties!.strategy!.default = usual;
  const tables = new KeyTables(3);

  return blocks(
    INTRODUCTION,
    ENVIRONMENT,
    variablesTable(SERVER_VARIABLES),
    FILE,
    tables.of(convert(configSchema)),
    POLICY,
    tables.of(policy, 'policy'),
    '## Connectors',
    "A connector's options go under its cluster's `options`.",
    catalogOf(connectors.byName),
    STRATEGIES,
    catalogOf(strategies.byName, usesOf),
    '## Filters',
    "A filter comes from a plugin, and is turned on in the policy's `filters`.",
    catalogOf(filters.byName),
    PRICE_LIST,
    tables.of(convert(listedPriceSchema)),
  );
}
