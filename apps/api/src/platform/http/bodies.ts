import { promisify } from 'node:util';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { hasRole } from '../access/principal.js';
import { overloaded } from '../errors.js';
import { LimitError, requireWithin } from '../graphql/limit-error.js';
import { GRAPHQL_PATH } from '../graphql/schema.js';
import { parseAroundInventory } from './inventory-text.js';
import { shapeOf } from './json-shape.js';

const MIB = 1024 * 1024;
/** Room for an inventory of 10,000 nodes and 200,000 workloads. */
const MAX_BYTES = 128 * MIB;
/** Parsing holds up every other request, so a token that cannot push an inventory gets less. */
const MAX_BYTES_BELOW_OPERATOR = 16 * MIB;
const MAX_DEPTH = 64;
const MAX_VALUES = 10_000_000;
/** The most bytes of large bodies that may be parsed and not yet answered, such as inventories that wait to be encoded. */
const MAX_HELD_BYTES = 2 * MAX_BYTES;
const LARGE_BYTES = 16 * 1024;

function maxBytesFor({ principal }: FastifyRequest): number {
  return hasRole(principal, 'OPERATOR') ? MAX_BYTES : MAX_BYTES_BELOW_OPERATOR;
}

/** A body that was sent without a Content-Length is reported as one byte over the limit. */
export function bodyTooLarge(request: FastifyRequest, bytes?: number): LimitError {
  const isGraphql = request.routeOptions.url === GRAPHQL_PATH;
  const { bodyLimit } = request.routeOptions;
  const maximum = isGraphql ? maxBytesFor(request) : bodyLimit;
  const actual = bytes ?? Number(request.headers['content-length'] ?? bodyLimit + 1);
  const advice =
    isGraphql && maximum < MAX_BYTES
      ? "Split the request, or send it with an OPERATOR's token."
      : undefined;
  return new LimitError('bodyBytes', maximum, actual, advice);
}

/** Parses JSON bodies that are within the limits. Only `/graphql`, which needs a token, takes large ones. */
export function readBodies(fastify: FastifyInstance): void {
  const parser = fastify.getDefaultJsonParser('error', 'error');
  const parseJson = promisify<FastifyRequest, string, unknown>(
    (request, json, done) => void parser(request, json, done),
  );
  const held = new Map<FastifyRequest, number>();

  async function read(request: FastifyRequest, body: Buffer): Promise<unknown> {
    if (request.routeOptions.url !== GRAPHQL_PATH) return undefined;
    if (body.length > maxBytesFor(request)) throw bodyTooLarge(request, body.length);
    const isLarge = body.length > LARGE_BYTES;
    if (isLarge && [...held.values()].reduce((a, b) => a + b, body.length) > MAX_HELD_BYTES) {
      const message = `Large requests are already waiting, and the limit is ${MAX_HELD_BYTES / MIB} MiB of them; try again shortly.`;
      throw overloaded(message);
    }
    if (isLarge) held.set(request, body.length);
    const { depth, values, longest } = await shapeOf(body);
    requireWithin('jsonDepth', MAX_DEPTH, depth);
    requireWithin('jsonValues', MAX_VALUES, values);
    return parseAroundInventory(body, longest, (json) => parseJson(request, json));
  }

  fastify.addHook('onRoute', (route) => {
    if (route.url !== GRAPHQL_PATH) return;
    route.bodyLimit = MAX_BYTES;
    // It runs when the work has ended, even if the client has gone.
    route.onSend = (request, _reply, payload, done) => {
      held.delete(request);
      done(null, payload);
    };
  });
  fastify.addContentTypeParser<Buffer>('application/json', { parseAs: 'buffer' }, read);
}
