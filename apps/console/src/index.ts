import { fileURLToPath } from 'node:url';

/** The folder to serve: index.html, and `assets`, whose files have their hash in their name. */
export const consoleRoot: string = fileURLToPath(new URL('../dist/public', import.meta.url));

/** The addresses that get index.html. Each but the root also covers all below it. */
export const consoleSections = [
  '/clusters',
  '/search',
  '/what-if',
  '/plans',
  '/history',
  '/signed-in',
] as const;
