import { BerthClientError } from '@berth/client';

const OUTAGES = ['NO_ANSWER', 'TIMEOUT', 'BAD_RESPONSE', 'DATABASE_UNAVAILABLE'];

export const codeOf = (error: unknown) =>
  error instanceof BerthClientError ? error.code : undefined;

export const isOutage = (error: unknown) => OUTAGES.includes(codeOf(error) ?? '');

export const mayPass = (error: unknown) =>
  isOutage(error) || (error instanceof BerthClientError && error.retryable);

export const isRefusedToken = (error: unknown) =>
  error instanceof BerthClientError &&
  (error.code === 'UNAUTHENTICATED' || error.field === 'token');
