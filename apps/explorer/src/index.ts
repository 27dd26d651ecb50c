import { fileURLToPath } from 'node:url';

export { exampleOperations } from './examples.js';

/** The folder to serve: index.html and its assets. The page calls `../graphql`. */
export const explorerRoot: string = fileURLToPath(new URL('../dist/public', import.meta.url));
