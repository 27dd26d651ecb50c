import { ConnectorError, messageOf, type Finding } from '@berth/sdk';
import type { HttpReply } from './reply.js';

/** The backend answered, with a status that means failure. */
export class StatusError extends ConnectorError {
  constructor(
    problem: string,
    fix: string | undefined,
    readonly status: number,
    /** The backend's own words. */
    readonly reason = '',
  ) {
    super(problem, fix);
  }
}

/** No byte of the request left Berth, so it had no effect. */
export class UnsentError extends ConnectorError {}

/** Pass `reason` through `HttpClient.quote` first. */
export function statusError({ call, status }: HttpReply, reason: string, fix?: string) {
  const isRedirect = status >= 300 && status < 400;
  const advice = isRedirect ? "redirects are not followed; give the server's own address" : fix;
  return new StatusError(`${call} answered ${status} ${reason}`.trim(), advice, status, reason);
}

export function hasStatus(error: unknown, ...statuses: number[]): error is StatusError {
  return error instanceof StatusError && statuses.includes(error.status);
}

/** For `catch`: gives `fallback` in place of this status, and throws any other error on. */
export function orOnStatus<Fallback>(status: number, fallback: Fallback) {
  return (error: unknown): Fallback => {
    if (hasStatus(error, status)) return fallback;
    throw error;
  };
}

/** Turns a failure into a finding of `berth check`. */
export function findingOf(error: unknown): Finding {
  if (!(error instanceof ConnectorError)) return { level: 'error', message: messageOf(error) };
  return { level: 'error', message: error.problem, ...(error.fix && { fix: error.fix }) };
}
