import type { Check } from '../fit/check.js';

/** A check from a function that says what is wrong with a node, if anything is. */
export function rule(code: string, problem: (node: number) => string | false | undefined): Check {
  return { code, passes: (node) => !problem(node), problem: (node) => problem(node) as string };
}
