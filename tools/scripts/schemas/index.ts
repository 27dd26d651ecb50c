import { inventorySchema } from '../../../packages/sdk/dist/schemas/inventory.js';
import { configJsonSchema } from './config.js';
import { convert, type JsonSchema } from './convert.js';

const titled = (title: string, schema: JsonSchema) => ({
  $schema: 'http://json-schema.org/draft-07/schema#',
  $comment: 'Written by "npm run generate".',
  title,
  ...schema,
});

/** The content of schemas/, by file name. It is made from the built packages. */
export async function generateSchemas() {
  return {
    'berth.schema.json': titled("Berth's configuration", await configJsonSchema()),
    'inventory.schema.json': titled('A Berth inventory', convert(inventorySchema)),
  };
}
