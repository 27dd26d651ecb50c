import { PACKING_SLACK } from '@berth/sdk';
import type { Context } from '../state/context.js';
import type { Demand } from './demand.js';

export const SLACK = PACKING_SLACK;

/** One rule, prepared for one demand. `node` is a position in the snapshot. */
export interface Check {
  /** Stable, for clients to branch on. */
  readonly code: string;
  /** It reads the state as it is when it is called. */
  passes(node: number): boolean;
  /** Completes a sentence that starts with the node's name, with the numbers. */
  problem(node: number): string;
  /** Given when more of something would mend it. `share` is what is missing over what is needed. */
  shortfall?(node: number): { readonly share: number; remedy(): string };
  /**
   * An optional cache key for packing. Two checks with the same code and key must refuse the same
   * nodes, so a search need not ask again about a node until a workload has left it.
   */
  kind?(): string | undefined;
  /** An optional shortcut for screening: true if it is quick to see that every node passes. */
  passesEverywhere?(): boolean;
  /** An optional shortcut for packing: the only nodes that could pass. */
  among?(): number[] | undefined;
}

/** A rule on which nodes may take a demand. It returns no check when it has nothing to say of it. */
export type Constraint = (context: Context, demand: Demand) => readonly Check[];

export const NO_CHECKS: readonly Check[] = [];

export function allOf(...constraints: readonly Constraint[]) {
  // A search asks this very often, and `flatMap` is several times slower.
  return (context: Context, demand: Demand): Check[] => {
    const checks: Check[] = [];
    for (let at = 0; at < constraints.length; at++) {
      const own = constraints[at]!(context, demand);
      for (let nth = 0; nth < own.length; nth++) checks.push(own[nth]!);
    }
    return checks;
  };
}

/** A rule that is broken. */
export interface Violation {
  readonly code: string;
  /** Completes a sentence that starts with the node or the workload. */
  readonly problem: string;
}

/** A check from a function that says what is wrong with a node, if anything is. */
export function rule(code: string, problem: (node: number) => string | false | undefined): Check {
  return { code, passes: (node) => !problem(node), problem: (node) => problem(node) as string };
}

export function passesAll(checks: readonly Check[], node: number): boolean {
  for (let at = 0; at < checks.length; at++) if (!checks[at]!.passes(node)) return false;
  return true;
}

/** The first of the checks that a node fails. */
export function violationOf(checks: readonly Check[], node: number): Violation | undefined {
  const failed = checks.find((check) => !check.passes(node));
  return failed && { code: failed.code, problem: failed.problem(node) };
}
