import { readFileSync } from 'node:fs';

export const GRAPHQL_PATH = '/graphql';
export const TYPE_DEFS = readFileSync(new URL('../../../schema.graphql', import.meta.url), 'utf8');
