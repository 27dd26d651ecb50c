import { fileURLToPath } from 'node:url';

/** The folder to serve: index.html, and `assets`, whose files have their hash in their name. */
export const consoleRoot: string = fileURLToPath(new URL('../dist/public', import.meta.url));

/** The addresses that get index.html. What is below them is left to the API. */
export const consolePages = ['/', '/tenants', '/tokens', '/audit'] as const;

/** These get it too, and so does all below them. */
export const consoleSections = [
  '/clusters',
  '/search',
  '/what-if',
  '/plans',
  '/history',
  '/backtests',
  '/signed-in',
] as const;
