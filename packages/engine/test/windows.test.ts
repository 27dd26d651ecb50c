import { parseInput } from '@berth/sdk';
import { describe, expect, it } from 'vitest';
import { isInWindow, policySchema } from '../src/index.js';

const scheduleOf = (schedule) =>
  parseInput(policySchema, { rebalance: { schedule } }).rebalance.schedule;

// 2026-01-03 is a Saturday. Berlin's clocks change on 03-29 and 10-25, both at 01:00 UTC.
describe('a window', () => {
  it.each([
    [
      'UTC',
      { from: '9:00', to: '17:00' },
      ['01-03T09:00', '01-03T16:59'],
      ['01-03T08:59', '01-03T17:00'],
    ],
    [
      'UTC',
      { days: ['Sat'], from: '00:00', to: '24:00' },
      ['01-03T00:00', '01-03T23:59'],
      ['01-02T23:59', '01-04T00:00'],
    ],
    [
      'UTC',
      { days: ['sat'], from: '22:00', to: '06:00' },
      ['01-03T22:00', '01-04T05:59'],
      ['01-03T05:00', '01-04T06:00', '01-04T22:00'],
    ],
    [
      'Asia/Kolkata',
      { days: ['sun'], from: '00:00', to: '01:00' },
      ['01-03T18:30'],
      ['01-03T18:29', '01-04T00:30'],
    ],
    [
      'Europe/Berlin',
      { from: '02:00', to: '03:00' },
      ['03-28T01:30', '03-30T00:30', '10-25T00:30', '10-25T01:30'],
      ['03-29T00:59', '03-29T01:00', '10-25T02:00'],
    ],
  ])('in %s, %j, is open and closed by local time', (timeZone, window, open, closed) => {
    const schedule = scheduleOf({ timeZone, windows: [window] });
    const isOpen = (time) => isInWindow(schedule, Date.parse(`2026-${time}Z`));
    expect([...open, ...closed].filter(isOpen)).toEqual(open);
  });

  it('may be one of several, and none means always', () => {
    const windows = [
      { from: '12:00', to: '13:00' },
      { from: '00:00', to: '01:00' },
    ];
    expect(
      [windows, [], windows.slice(0, 1)].map((some) =>
        isInWindow(scheduleOf({ windows: some }), 0),
      ),
    ).toEqual([true, true, false]);
  });

  it.each([
    ['timeZone: must be a time zone', { timeZone: 'Mars/Olympus' }],
    ['from: must be a time', { windows: [{ from: '25:00', to: '01:00' }] }],
    ['to: must differ', { windows: [{ from: '1:00', to: '01:00' }] }],
    ['days: must not be empty', { windows: [{ days: [], from: '1:00', to: '2:00' }] }],
  ])('is refused with "%s"', (problem, schedule) => {
    expect(() => scheduleOf(schedule)).toThrow(problem);
  });
});
