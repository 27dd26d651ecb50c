import { Worker } from 'node:worker_threads';
import { messageOf } from '@berth/sdk';
import type { CheckResult, Step } from '@berth/testkit';
import { printable } from '../output.js';
import type { TestJob, TestMessage } from './test-worker.js';

const HEAP_MIB = 512;
/** Loading may be slow on a busy machine, and the suite itself gives a connector's read 45 s. */
const DEFAULT_SECONDS = { loading: 20, seeded: 5, connector: 100 };

export interface TestReport {
  readonly plugin: { readonly name: string; readonly version: string };
  readonly results: readonly CheckResult[];
}

function crashOf(error: unknown) {
  return (error as NodeJS.ErrnoException | null)?.code === 'ERR_WORKER_OUT_OF_MEMORY'
    ? {
        problem: `It used more than ${HEAP_MIB} MiB.`,
        fix: 'Look for a list that grows without end.',
      }
    : {
        problem: `It threw outside any call: ${messageOf(error)}`,
        fix: 'Catch the errors of timers and promises.',
      };
}

/** Runs the suites on another thread, and turns a plugin that hangs or ends it into a failure. */
export async function runWatched(job: TestJob, timeoutSeconds?: number): Promise<TestReport> {
  const worker = new Worker(new URL('test-worker.js', import.meta.url), {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
    stdout: true,
    stderr: true,
  });
  // What the plugin logs must stay out of the JSON.
  for (const stream of [worker.stdout, worker.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => process.stderr.write(printable(text)));
  }
  let plugin: TestReport['plugin'] | undefined;
  let step: Step | undefined;
  let timer: NodeJS.Timeout | undefined;

  const report = new Promise<TestReport>((resolve, reject) => {
    function fail({ problem, fix }: { problem: string; fix: string }): void {
      if (plugin && step)
        resolve({ plugin, results: [{ ...step, status: 'failed', problem, fix }] });
      else reject(new Error(`The plugin ${job.specifier} cannot be loaded. ${problem} ${fix}`));
    }
    function allow(seconds: number): void {
      clearTimeout(timer);
      timer = setTimeout(fail, seconds * 1000, {
        problem: `It had not returned after ${seconds} s, and was stopped.`,
        fix: 'Look for a loop that never ends. If it is only slow, raise --timeout.',
      });
    }
    allow(Math.max(DEFAULT_SECONDS.loading, timeoutSeconds ?? 0));
    worker.on('message', (message: TestMessage) => {
      if ('loaded' in message) plugin = message.loaded;
      else if ('results' in message) resolve({ plugin: plugin!, results: message.results });
      else {
        step = message.step;
        allow(timeoutSeconds ?? DEFAULT_SECONDS[step.seed === undefined ? 'connector' : 'seeded']);
      }
    });
    worker.on('error', (error) => (step ? fail(crashOf(error)) : reject(error)));
    worker.on('exit', () =>
      fail({ problem: 'It called process.exit().', fix: 'Throw an error instead.' }),
    );
  });
  try {
    return await report;
  } finally {
    worker.removeAllListeners('message');
    clearTimeout(timer);
    await worker.terminate();
  }
}
