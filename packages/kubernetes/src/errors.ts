import { messageOf, type Finding } from '@berth/sdk';

/** A failure whose text is safe to show. `message` holds both the problem and its fix. */
export class KubernetesError extends Error {
  override readonly name = 'KubernetesError';

  constructor(
    readonly problem: string,
    readonly fix?: string,
    /** The HTTP status, if the server answered. */
    readonly status?: number,
  ) {
    super(fix === undefined ? problem : `${problem}. Fix: ${fix}`);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is KubernetesError {
  return error instanceof KubernetesError && statuses.includes(error.status ?? 0);
}

export function findingOf(error: unknown): Finding {
  return error instanceof KubernetesError
    ? { level: 'error', message: error.problem, fix: error.fix }
    : { level: 'error', message: messageOf(error) };
}
