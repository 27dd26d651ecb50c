import { BerthError } from '@berth/sdk';

/** Input fields, and the flag that fills each. */
export type FlagsByField = readonly (readonly [field: RegExp, flag: string])[];

/** Runs `work`, and rewords a complaint about an input field as one about the flag behind it. */
export async function blameFlags<Result>(
  flags: FlagsByField,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    // One with a cause is about a file or a plugin, whose fields no flag fills.
    if (!(error instanceof BerthError) || error.cause) throw error;
    const lines = error.message.split('\n').map((line) => {
      const match = flags.find(([field]) => field.test(line));
      return match ? line.replace(...match) : line;
    });
    // A batch repeats one flag's fault for each of its workloads.
    const faults = new Set(lines.filter((line) => !/^and \d+ more$/.test(line)));
    throw new BerthError(error.code, [...faults].join('\n'), error.field);
  }
}
