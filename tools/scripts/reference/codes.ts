import { ERRORS } from './codes/errors.js';
import { EVENTS } from './codes/events.js';
import { FINDINGS } from './codes/findings.js';
import { MOVES } from './codes/moves.js';
import { NODES } from './codes/nodes.js';
import { ORDERS } from './codes/orders.js';
import { REMOVALS } from './codes/removals.js';
import { VERDICTS } from './codes/verdicts.js';
import { blocks, code, linkTo, table } from './markdown.js';

/** A test holds these to the codes in the engine's and the strategies' source. */
export const REFUSALS = [...NODES, ...MOVES, ...REMOVALS, ...ORDERS, ...VERDICTS];
export const CODE_TABLES = [...FINDINGS, ...REFUSALS, ...ERRORS, ...EVENTS];

const INTRODUCTION = `# Codes

A code is stable, so a program may branch on it. The sentence beside it has the names and the numbers, and its wording may change. Expect new codes from later releases and from plugins.

A refusal is part of an answer, and says why a node, a workload, a disk or a flavor was passed over. An error means that there is no answer. One code may be in several tables, so search the page for it. Keys such as \`migration.localDisks\` are those of [the policy](configuration.md#policy).`;

export function codesPage(): string {
  return blocks(
    INTRODUCTION,
    CODE_TABLES.map(({ heading }) => `- ${linkTo(heading)}`).join('\n'),
    ...CODE_TABLES.flatMap(({ heading, about, codes }) => [
      `## ${heading}`,
      about,
      table(
        ['Code', 'Meaning', 'What to do'],
        Object.entries(codes).map(([name, [meaning, remedy = '']]) => [
          code(name),
          meaning,
          remedy,
        ]),
      ),
    ]),
  );
}
