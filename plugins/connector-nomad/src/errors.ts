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
}

/** Catches Nomad's own "not found". A proxy's 404 says nothing about the thing that was asked for. */
export function unlessMissing(thing: 'node' | 'job' | 'ACL token') {
  return (error: unknown): undefined => {
    if (error instanceof StatusError && error.reason.endsWith(`${thing} not found`)) return;
    throw error;
  };
}
