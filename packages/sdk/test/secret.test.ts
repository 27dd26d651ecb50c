import { inspect } from 'node:util';
import { describe, expect, it } from 'vitest';
import { parseInput, secret, z } from '../src/index.js';

const schema = z.strictObject({ token: secret(z.string().max(10)).optional() });

describe('a secret', () => {
  it('shows only when it is revealed', () => {
    const options = parseInput(schema, { token: 'hunter2' });
    expect(options.token.reveal()).toBe('hunter2');
    const shown = [
      String(options.token),
      JSON.stringify(options),
      inspect(options, { showHidden: true }),
    ];
    expect(shown.join()).not.toContain('hunter2');
  });

  it.each([
    [{ token: 'hunter2-and-more' }, 'token: must be at most 10 characters'],
    [{ token: ['hunter2'] }, 'token: must be text'],
    [{ tokn: 'hunter2' }, 'tokn: is not a known key; use token'],
    [{ 'token:hunter2': null }, 'token…: is not a known key; use token'],
  ])('is not quoted when %j is refused', (options, message) => {
    const field = message.split(':')[0];
    expect(() => parseInput(schema, options)).toThrow(expect.objectContaining({ message, field }));
  });
});
