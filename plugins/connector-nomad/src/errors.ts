/** A failure whose text is safe to show. `message` holds both the problem and its fix. */
export class NomadError extends Error {
  override readonly name = 'NomadError';

  constructor(
    readonly problem: string,
    readonly fix?: string,
  ) {
    super(fix === undefined ? problem : `${problem}. Fix: ${fix}`);
  }
}

/** A reply other than 200. */
export class StatusError extends NomadError {
  constructor(
    call: string,
    readonly status: number,
    readonly reason: string,
    fix?: string,
  ) {
    super(`${call} answered ${status} ${reason}`.trim(), fix);
  }
}

/** Catches Nomad's own "not found". A proxy's 404 says nothing about the thing that was asked for. */
export function unlessMissing(thing: 'node' | 'alloc' | 'ACL token') {
  return (error: unknown): undefined => {
    if (error instanceof StatusError && error.reason.endsWith(`${thing} not found`)) return;
    throw error;
  };
}
