/** A failure whose text is safe to show. `message` holds both the problem and its fix. */
export class ProxmoxError extends Error {
  override readonly name = 'ProxmoxError';

  constructor(
    readonly problem: string,
    readonly fix?: string,
  ) {
    super(fix === undefined ? problem : `${problem}. Fix: ${fix}`);
  }
}

/** A reply other than 200. */
export class StatusError extends ProxmoxError {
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
export class PrivilegeError extends ProxmoxError {}

/** No byte of the request left Berth, so it had no effect. */
export class UnsentError extends ProxmoxError {}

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
