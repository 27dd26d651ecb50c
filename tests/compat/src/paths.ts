import { join } from 'node:path';

export const COMPAT = join(import.meta.dirname, '..');
export const ROOT = join(COMPAT, '../..');
