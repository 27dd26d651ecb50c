import { z } from '@berth/sdk';
import { optionalText } from '../api/fields.js';

/** A console does not prevent a move, and a migration already shows as the guest's lock. */
const HARMLESS = /(proxy|shell|migrate)$/;

export const taskList = z.array(
  z.object({ upid: z.string(), id: optionalText, type: optionalText, endtime: optionalText }),
);

/** By vmid, the type of a task that is under way. Some, such as moving a VM's disk, set no lock. */
export function busyGuests(tasks: z.output<typeof taskList>): Map<string, string> {
  return new Map(
    tasks.flatMap(({ id = '', type = '', endtime }) => {
      const vmid = /^\d+(?=-|$)/.exec(id)?.[0];
      const isBusy = vmid && !endtime && /^\w{1,32}$/.test(type) && !HARMLESS.test(type);
      return isBusy ? [[vmid, type] as const] : [];
    }),
  );
}
