// Parsing a large inventory would hold up every other request, so it is left to the thread that checks it.
import { randomUUID } from 'node:crypto';
import { Kind, visit } from 'graphql';
import { parseBounded } from '../graphql/bounded-query.js';
import type { Span } from './json-shape.js';

/** About 500 entries. */
const MAX_PARSED_BYTES = 64 * 1024;
/** The argument in which each field takes an inventory. */
const ARGUMENTS = new Map([
  ['putInventory', 'inventory'],
  ['patchInventory', 'upsert'],
]);

/** Whether the query uses the variable once, and as an inventory. */
function isInventory(query: string, variable: string): boolean {
  let [uses, inventories] = [0, 0];
  visit(parseBounded(query).document, {
    VariableDefinition: () => false,
    Variable({ name }) {
      if (name.value === variable) uses++;
    },
    Field(field) {
      const wanted = ARGUMENTS.get(field.name.value);
      const given = field.arguments?.find(({ name }) => name.value === wanted)?.value;
      if (given?.kind === Kind.VARIABLE && given.name.value === variable) inventories++;
    },
  });
  return uses === 1 && inventories === 1;
}

/** Parses a body. If its `longest` value is a large inventory, that variable gets the bytes of its JSON. */
export async function parseAroundInventory(
  body: Buffer,
  { start, end }: Span,
  parse: (json: string) => Promise<unknown>,
): Promise<unknown> {
  if (end - start <= MAX_PARSED_BYTES) return parse(body.toString());
  const standIn = randomUUID();
  const rest = await parse(
    `${body.toString('utf8', 0, start)}"${standIn}"${body.toString('utf8', end)}`,
  );
  const { query, variables } = rest as { query?: unknown; variables?: Record<string, unknown> };
  const name = Object.keys(variables ?? {}).find((key) => variables![key] === standIn);
  try {
    if (name !== undefined && typeof query === 'string' && isInventory(query, name))
      return {
        ...(rest as object),
        variables: { ...variables, [name]: body.subarray(start, end) },
      };
  } catch {
    // GraphQL refuses such a query next, and says why.
    return rest;
  }
  return parse(body.toString());
}
