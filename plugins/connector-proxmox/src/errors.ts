import { ConnectorError } from '@berth/sdk';

/** A reply other than 200. */
export class StatusError extends ConnectorError {
  constructor(
    call: string,
    readonly status: number,
    readonly reason: string,
    fix?: string,
  ) {
    super(`${call} answered ${status} ${reason}`.trim(), fix);
  }

  /** The node that was asked could not get an answer from the node that the path names. */
  get isForwardingFailure(): boolean {
    return this.status >= 595;
  }
}

/** Rights are the same on every node, so another URL would not help. */
export class PrivilegeError extends ConnectorError {}

/** No byte of the request left Berth, so it had no effect. */
export class UnsentError extends ConnectorError {}

export function hasStatus(error: unknown, status: number): error is StatusError {
  return error instanceof StatusError && error.status === status;
}

/** For a call that only adds detail, and that an API may lack. */
export function orIfUnimplemented<Fallback>(fallback: Fallback) {
  return (error: unknown): Fallback => {
    if (hasStatus(error, 501)) return fallback;
    throw error;
  };
}
