/** A failure whose text is safe to show. `message` holds both the problem and its fix. */
export class CceError extends Error {
  override readonly name = 'CceError';

  constructor(
    readonly problem: string,
    readonly fix?: string,
  ) {
    super(fix === undefined ? problem : `${problem}. Fix: ${fix}`);
  }
}

export interface Rejection {
  readonly status: number;
  /** Such as `CCE.01400008`. Empty when the body names none. */
  readonly code: string;
  readonly reason: string;
  readonly requestId: string;
}

/** A reply outside 2xx. */
export class StatusError extends CceError {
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
