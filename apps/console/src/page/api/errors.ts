import { BerthClientError } from '@berth/client';

const OUTAGES = [
  'NO_ANSWER',
  'TIMEOUT',
  'BAD_RESPONSE',
  'DATABASE_UNAVAILABLE',
  'SIGN_IN_UNAVAILABLE',
];

export const codeOf = (error: unknown) =>
  error instanceof BerthClientError ? error.code : undefined;

export const isOutage = (error: unknown) => OUTAGES.includes(codeOf(error) ?? '');

export const mayPass = (error: unknown) =>
  isOutage(error) || (error instanceof BerthClientError && error.retryable);

/** The client does not send such a token, so the server never refuses it. */
export const isMalformedToken = (error: unknown) =>
  error instanceof BerthClientError && error.field === 'token';

export const isRefusedToken = (error: unknown) =>
  codeOf(error) === 'UNAUTHENTICATED' || isMalformedToken(error);
