/** What a suite is about to try. */
export interface Step {
  /** Such as `strategy "bin-packing" (place)`. */
  readonly subject: string;
  readonly check: string;
  /** Of the cluster. Connectors have none. */
  readonly seed?: number;
}

export interface Fault {
  readonly problem: string;
  readonly fix: string;
  readonly seed?: number;
}

/** A failure has a `problem` and a `fix`. A check that was skipped says why in `problem`. */
export interface CheckResult extends Step, Partial<Fault> {
  readonly status: 'passed' | 'failed' | 'skipped';
}

export interface Settings {
  /** The extension's options, as a user would write them. */
  readonly options?: unknown;
  /** Told before each piece of work, so that a watchdog can say where a plugin got stuck. */
  readonly onStep?: (step: Step) => void;
}

export function resultOf(subject: string, check: string, fault: Fault | undefined): CheckResult {
  return { subject, check, status: fault ? 'failed' : 'passed', ...fault };
}

export function skipped(subject: string, check: string, problem: string): CheckResult {
  return { subject, check, status: 'skipped', problem };
}

export function describeResult({
  subject,
  check,
  status,
  seed,
  problem,
  fix,
}: CheckResult): string {
  const where = seed === undefined ? '' : ` on seed ${seed}`;
  const details = [problem, fix && `Fix: ${fix}`].filter((line) => line !== undefined);
  return [`${subject}: "${check}" ${status}${where}.`, ...details].join('\n  ');
}

/** Throws an error that describes every failure, which any test runner reports. */
export function assertConforms(results: readonly CheckResult[]): void {
  const failures = results.filter(({ status }) => status === 'failed');
  if (failures.length > 0) throw new Error(failures.map(describeResult).join('\n'));
}
