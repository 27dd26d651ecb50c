import { ConnectorError } from '@berth/sdk';

export interface Rejection {
  readonly status: number;
  /** Such as `CCE.01400008`. Empty when the body names none. */
  readonly code: string;
  readonly reason: string;
  readonly requestId: string;
}

/** A reply outside 2xx. */
export class StatusError extends ConnectorError {
  constructor(
    call: string,
    readonly rejection: Rejection,
    fix?: string,
  ) {
    const { status, code, reason, requestId } = rejection;
    const parts = [call, 'answered', status, code, reason, requestId && `(request ${requestId})`];
    super(parts.filter(Boolean).join(' '), fix);
  }

  /** The same call would get the same answer, and it had no effect. */
  get isFinal(): boolean {
    return [400, 403, 404].includes(this.rejection.status);
  }
}
