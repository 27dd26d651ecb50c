// The suite for strategies and filters, which are pure functions.
import {
  parseInput,
  QUESTIONS,
  z,
  type Extension,
  type Filter,
  type Snapshot,
  type Strategy,
} from '@berth/sdk';
import { deepFreeze, differenceOf } from './difference.js';
import { EXERCISES } from './exercises.js';
import { OPTIONS_CHECK, optionsFault, refusalOf } from './options.js';
import { resultOf, skipped, type CheckResult, type Fault, type Settings } from './result.js';
import { prepareCluster, runTrial, type Cluster, type Subject, type Trial } from './trial.js';

/** Sums taken in another order differ in their last digits. */
const ROUNDING = 1e-9;

export interface SeededSettings extends Settings {
  /** The first cluster's seed. Default 1. */
  readonly seed?: number;
  /** How many clusters to try. Default 12. */
  readonly runs?: number;
}

const seedsSchema = z.object({ seed: z.int().min(0).default(1), runs: z.int().min(1).default(12) });

type Rerun = (arrange?: (snapshot: Snapshot) => Snapshot) => Promise<Trial>;
type Check = (first: Trial, rerun: Rerun, subject: Subject) => Promise<Fault | undefined>;

const validAnswers: Check = async ({ failure }, _, { role }) =>
  failure === undefined ? undefined : { problem: failure, fix: EXERCISES[role].contract };

const inputsUntouched: Check = async ({ mutation, failure }, rerun) => {
  const fix =
    'Copy before you write or sort: Array.from(column), list.toSorted(). Try changes with view.whatIf.';
  if (mutation) return { problem: `It changed its input: ${mutation}.`, fix };
  // A write that is undone, or that changes nothing, still throws on the server's frozen snapshot.
  const onFrozen = (await rerun(deepFreeze)).failure;
  if (onFrozen === failure || !/read.only|not extensible|Cannot delete/.test(onFrozen ?? ''))
    return undefined;
  return { problem: `It writes to the snapshot, which is frozen. ${onFrozen}`, fix };
};

const deterministic: Check = async (first, rerun) => {
  if (first.impurity) {
    const fix =
      'Take the time from view.now. For variety, hash the names of the workload and the node.';
    return { problem: `It called ${first.impurity}, so its decisions would not replay.`, fix };
  }
  const { answers, failure } = await rerun();
  const difference = differenceOf(
    { answers: first.answers, failure: first.failure },
    { answers, failure },
  );
  if (!difference) return undefined;
  return {
    problem: `The same question got another answer the second time: ${difference}.`,
    fix: 'Keep nothing between calls, such as a counter or a cache, and use no clock or randomness.',
  };
};

function reversed(snapshot: Snapshot): Snapshot {
  const { nodes, workloads, pools } = snapshot;
  return {
    ...snapshot,
    nodes: nodes.toReversed(),
    workloads: workloads.toReversed(),
    pools: pools.map((pool) => ({ ...pool, flavors: pool.flavors.toReversed() })).reverse(),
  };
}

const orderIndependent: Check = async (first, rerun) => {
  const difference = differenceOf(first.essence, (await rerun(reversed)).essence, '', ROUNDING);
  if (!difference) return undefined;
  return {
    problem: `With the cluster's lists reversed, it answered otherwise: ${difference}.`,
    fix: 'Judge by figures and ids, never by position. Index view.nodes with candidates[i], not i, and break ties with compareIds.',
  };
};

/** A plan that gains nothing is dropped, so a strategy whose plans never gain would never move anything. */
function objectiveLowered(label: string, firsts: readonly Trial[]): CheckResult {
  const check = 'objective lowered';
  if (firsts.some(({ isLowered }) => isLowered)) return resultOf(label, check, undefined);
  if (firsts.every(({ isLowered }) => isLowered === undefined))
    return skipped(label, check, 'It proposed no move on any cluster. Try more runs.');
  return resultOf(label, check, {
    problem: 'None of its plans lowered its objective, so Berth would drop them all.',
    fix: "Make lower mean better, and read view.nodes or whatIf.nodeOf, which follow the moves. The snapshot's nodeId does not.",
  });
}

async function checkSubject(
  subject: Subject,
  label: string,
  clusters: readonly Cluster[],
  { options, onStep }: Settings,
): Promise<CheckResult[]> {
  const attempt =
    (check: string, cluster: Cluster): Rerun =>
    (arrange) => {
      onStep?.({ subject: label, check, seed: cluster.seed });
      return runTrial(subject, options, cluster, arrange);
    };
  const firsts: Trial[] = [];
  for (const cluster of clusters) firsts.push(await attempt('valid answers', cluster)());

  async function verdict(name: string, check: Check): Promise<CheckResult> {
    for (const [at, cluster] of clusters.entries()) {
      const fault = await check(firsts[at]!, attempt(name, cluster), subject);
      if (fault) return resultOf(label, name, { ...fault, seed: cluster.seed });
    }
    return resultOf(label, name, undefined);
  }

  const valid = await verdict('valid answers', validAnswers);
  if (
    valid.status === 'passed' &&
    firsts.every(({ answers }) => answers.every((answer) => !answer))
  ) {
    return [skipped(label, 'valid answers', 'No cluster raised its question. Try more runs.')];
  }
  const untouched = await verdict('inputs untouched', inputsUntouched);
  const repeatable = await verdict('deterministic', deterministic);
  const unordered = [valid, untouched, repeatable].every(({ status }) => status === 'passed')
    ? await verdict('order-independent', orderIndependent)
    : skipped(label, 'order-independent', 'It means nothing until the other checks pass.');
  const results = [valid, untouched, repeatable, unordered];
  if (subject.role === 'migrate' && subject.extension.objective && valid.status === 'passed')
    results.push(objectiveLowered(label, firsts));
  return results;
}

async function checkPure(
  label: string,
  extension: Extension,
  subjects: readonly Subject[],
  settings: SeededSettings,
): Promise<CheckResult[]> {
  const { seed, runs } = parseInput(seedsSchema, settings);
  const results = [resultOf(label, OPTIONS_CHECK, optionsFault(extension))];
  const refusal = refusalOf(extension, settings.options);
  if (refusal) return [...results, resultOf(label, 'options accepted', refusal)];

  const clusters = Array.from({ length: runs }, (_, at) => prepareCluster(seed + at));
  for (const subject of subjects) {
    const name = subject.role === 'filter' ? label : `${label} (${subject.role})`;
    results.push(...(await checkSubject(subject, name, clusters, settings)));
  }
  return results;
}

/** Runs the conformance suite for each question that the strategy answers. */
export async function checkStrategy(strategy: Strategy, settings: SeededSettings = {}) {
  const label = `strategy "${strategy.name}"`;
  const subjects = QUESTIONS.filter((role) => strategy[role]).map((role) => ({
    role,
    extension: strategy,
  }));
  if (subjects.length > 0) return checkPure(label, strategy, subjects, settings);
  const fix = `Give it one of the methods ${QUESTIONS.join(', ')}.`;
  return [resultOf(label, 'valid answers', { problem: 'It answers no question.', fix })];
}

export function checkFilter(filter: Filter, settings: SeededSettings = {}) {
  return checkPure(
    `filter "${filter.name}"`,
    filter,
    [{ role: 'filter', extension: filter }],
    settings,
  );
}
