import { expect, it } from 'vitest';
import { BerthError, messageOf } from '../src/index.js';

it.each([
  ['STALE_SNAPSHOT', true],
  ['DATABASE_UNAVAILABLE', true],
  ['OVERLOADED', true],
  ['BAD_USER_INPUT', false],
  ['IDEMPOTENCY_CONFLICT', false],
])('%s is retryable: %s', (code, retryable) => {
  expect(new BerthError(code, 'why').retryable).toBe(retryable);
});

it.each([
  [new TypeError('boom'), 'boom'],
  ['boom', 'boom'],
  [undefined, 'undefined'],
  [Object.create(null), 'a value that has no text'],
])('anything that is thrown has a message: %#', (thrown, message) => {
  expect(messageOf(thrown)).toBe(message);
});
