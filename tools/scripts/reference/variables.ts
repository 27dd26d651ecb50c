import type { Variable } from '../../../apps/cli/dist/help/variables.js';
import { code, table } from './markdown.js';

export const variablesTable = (variables: readonly Variable[]) =>
  table(
    ['Variable', 'Default', 'Meaning'],
    variables.map(({ name, usual, meaning }) => [code(name), usual ? code(usual) : '', meaning]),
  );
