import { StatusError } from '@berth/connector-kit';

/** A reply outside 2xx. */
export class CloudError extends StatusError {
  constructor(
    { problem, fix, status, reason }: StatusError,
    /** Such as `CCE.01400008`. Empty when the body names none. */
    readonly code: string,
  ) {
    super(problem, fix, status, reason);
  }

  /** The same call would get the same answer, and it had no effect. */
  get isFinal(): boolean {
    return [400, 403, 404].includes(this.status);
  }
}
