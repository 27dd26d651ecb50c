// The schema of berth.yaml. Berth checks policies and options in later steps, and here they are joined.
import { policySchema } from '../../../packages/engine/dist/index.js';
import { configSchema } from '../../../packages/host/dist/config.js';
import { DEFAULT_STRATEGIES } from '../../../packages/host/dist/defaults.js';
import { loadRegistry } from '../../../packages/host/dist/index.js';
import { z, type Strategy } from '../../../packages/sdk/dist/index.js';
import { convert, reference, VARIABLES, type JsonSchema } from './convert.js';

type Extension = Pick<Strategy, 'name' | 'options'>;

const withVariables = (schema: z.ZodType) => convert(schema, { variables: true });
const objectWith = (properties: Record<string, JsonSchema>) => ({ properties });
const when = (condition: JsonSchema, consequence: JsonSchema) => ({
  if: condition,
  // oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's own keyword
  then: consequence,
});

/** `options` go by the extension that `key` names, which is `usual` when it is left out. */
function optionsRule(key: string, extension: Extension, usual?: string) {
  const options = withVariables(extension.options ?? z.strictObject({}));
  const isUsual = extension.name === usual;
  const names = isUsual ? [extension.name, null] : [extension.name];
  return when(
    { ...objectWith({ [key]: { enum: names } }), ...(!isUsual && { required: [key] }) },
    options.required
      ? { ...objectWith({ options }), required: ['options'] }
      : objectWith({ options: { ...options, type: ['object', 'null'] } }),
  );
}

function oneOfThese(extensions: readonly Extension[]) {
  const names = extensions.map(({ name }) => name);
  return { anyOf: [{ enum: [...names, null] }, reference('textWithVariable')] };
}

export async function configJsonSchema(): Promise<JsonSchema> {
  const registry = await loadRegistry({ specifiers: [], folder: '.' });
  const connectors = [...registry.connectors.byName.values()];

  const policy = withVariables(policySchema);
  const builtInPolicy = objectWith({});
  for (const [section, usual] of Object.entries(DEFAULT_STRATEGIES)) {
    const question = section === 'rebalance' ? 'migrate' : (section as keyof Strategy);
    const able = [...registry.strategies.byName.values()].filter((strategy) => strategy[question]);
    policy.properties![section]!.allOf = able.map((one) => optionsRule('strategy', one, usual));
    const strategy = oneOfThese(able);
    const fallback = { anyOf: [strategy, { type: 'object', ...objectWith({ name: strategy }) }] };
    builtInPolicy.properties[section] = objectWith({ strategy, fallback });
  }

  const config = withVariables(configSchema);
  const cluster = config.properties!.clusters!.items!;
  config.properties!.defaultPolicy = cluster.properties!.policy = reference('policy');
  cluster.allOf = connectors.map((connector) => optionsRule('connector', connector));

  const listsPlugins = {
    ...objectWith({ plugins: { type: 'array', minItems: 1 } }),
    required: ['plugins'],
  };
  const builtInCluster = { connector: oneOfThese(connectors), policy: reference('builtInPolicy') };
  return {
    ...config,
    // An empty file is a configuration too.
    type: ['object', 'null'],
    // With no plugins, an unknown name is a typo.
    ...when(
      { not: listsPlugins },
      objectWith({
        defaultPolicy: reference('builtInPolicy'),
        clusters: { items: objectWith(builtInCluster) },
      }),
    ),
    definitions: { ...VARIABLES, policy, builtInPolicy },
  };
}
