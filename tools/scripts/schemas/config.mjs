// The schema of berth.yaml. Berth checks policies and options in later steps, and here they are joined.
import { policySchema } from '../../../packages/engine/dist/index.js';
import { configSchema } from '../../../packages/host/dist/config.js';
import { DEFAULT_STRATEGIES } from '../../../packages/host/dist/defaults.js';
import { loadRegistry } from '../../../packages/host/dist/index.js';
import { z } from '../../../packages/sdk/dist/index.js';
import { convert, reference, VARIABLES } from './convert.mjs';

const withVariables = (schema) => convert(schema, { variables: true });
const objectWith = (properties) => ({ properties });
// oxlint-disable-next-line unicorn/no-thenable -- JSON Schema's own keyword
const when = (condition, consequence) => ({ if: condition, then: consequence });

/** `options` go by the extension that `key` names, which is `usual` when it is left out. */
function optionsRule(key, extension, usual) {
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

function oneOfThese(extensions) {
  const names = extensions.map(({ name }) => name);
  return { anyOf: [{ enum: [...names, null] }, reference('textWithVariable')] };
}

export async function configJsonSchema() {
  const registry = await loadRegistry({ specifiers: [], folder: '.' });
  const connectors = [...registry.connectors.byName.values()];

  const policy = withVariables(policySchema);
  const builtInPolicy = objectWith({});
  for (const [section, usual] of Object.entries(DEFAULT_STRATEGIES)) {
    const question = section === 'rebalance' ? 'migrate' : section;
    const able = [...registry.strategies.byName.values()].filter((strategy) => strategy[question]);
    policy.properties[section].allOf = able.map((one) => optionsRule('strategy', one, usual));
    const strategy = oneOfThese(able);
    const fallback = { anyOf: [strategy, { type: 'object', ...objectWith({ name: strategy }) }] };
    builtInPolicy.properties[section] = objectWith({ strategy, fallback });
  }

  const config = withVariables(configSchema);
  const cluster = config.properties.clusters.items;
  config.properties.defaultPolicy = cluster.properties.policy = reference('policy');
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
