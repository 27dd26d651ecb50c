import { messageOf, parseInput, z, type Extension } from '@berth/sdk';
import type { Fault } from './result.js';

export const OPTIONS_CHECK = 'options as JSON Schema';

/** As Berth reads it: a plain JSON Schema refuses the keys that it does not name. */
function schemaOf({ options = z.strictObject({}) }: Extension): z.ZodType {
  if (options instanceof z.ZodType) return options;
  return z.fromJSONSchema({ additionalProperties: false, ...(options as object) });
}

export function parseOptions(extension: Extension, written: unknown): unknown {
  return parseInput(schemaOf(extension), written ?? {}, 'options');
}

export function optionsFault(extension: Extension): Fault | undefined {
  try {
    z.toJSONSchema(schemaOf(extension), { io: 'input' });
    return undefined;
  } catch (error) {
    return {
      problem: `Its options cannot be described to clients: ${messageOf(error)}.`,
      fix: 'Take only what JSON can hold, and convert it with .transform().',
    };
  }
}

/** Nothing else can be checked with options that the extension refuses. */
export function refusalOf(extension: Extension, written: unknown): Fault | undefined {
  try {
    parseOptions(extension, written);
    return undefined;
  } catch (error) {
    return { problem: messageOf(error), fix: 'Give the test options that the plugin accepts.' };
  }
}
