import { messageOf } from '@berth/sdk';
import { createProgram } from './commands.js';
import { EXIT_ERROR } from './exit-codes.js';
import { printNote } from './output.js';

/** Runs the `berth` command, and sets the process's exit code. */
export async function main(argv: readonly string[]): Promise<void> {
  // A reader such as `head` may leave early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

  try {
    await createProgram().parseAsync(argv);
  } catch (error) {
    printNote(`error: ${messageOf(error)}`);
    process.exitCode = EXIT_ERROR;
  }
}
