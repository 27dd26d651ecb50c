// The main thread of a plugin's process. A worker thread that exhausts its heap can abort its whole
// process, which is why that process is not the server.
import { Worker } from 'node:worker_threads';
import { OUT_OF_MEMORY_SIGNAL, type Launch } from './protocol.js';

const WATCH_EVERY_MS = 100;
/** Node itself, and the garbage that a heap at its limit has not yet given back. */
const ALLOWANCE = 1.5;

const launch = JSON.parse(process.argv[2]!) as Launch;
const baseline = process.memoryUsage.rss();

/** `process.exit` would wait for a thread that may be blocked for good. */
function end(): void {
  process.kill(process.pid, 'SIGKILL');
}

function endForMemory(): void {
  process.kill(process.pid, OUT_OF_MEMORY_SIGNAL);
}

// Ctrl-C and a hang-up reach the whole group, and are Berth's to act on.
for (const signal of ['SIGINT', 'SIGHUP', 'SIGTERM'] as const) process.on(signal, () => {});
// Berth has gone, however that came about.
process.stdin.on('close', end).resume();
// Typed arrays are outside the heap, and so outside its limit.
setInterval(() => {
  if (process.memoryUsage.rss() - baseline > ALLOWANCE * launch.memoryMiB * 2 ** 20) endForMemory();
}, WATCH_EVERY_MS);

new Worker(new URL('plugin-thread.js', import.meta.url), {
  workerData: launch,
  resourceLimits: { maxOldGenerationSizeMb: launch.memoryMiB },
})
  .on('error', (error: NodeJS.ErrnoException | undefined) =>
    error?.code === 'ERR_WORKER_OUT_OF_MEMORY' ? endForMemory() : end(),
  )
  .on('exit', end);
