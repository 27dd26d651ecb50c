import { ConnectorError, messageOf, type Finding } from '@berth/sdk';

export class KubernetesError extends ConnectorError {
  constructor(
    problem: string,
    fix?: string,
    /** The HTTP status, if the server answered. */
    readonly status?: number,
  ) {
    super(problem, fix);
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
