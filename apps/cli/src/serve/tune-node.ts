import { setFlagsFromString } from 'node:v8';

/** Settings of the whole process, made before the server's code is loaded. */
export function tuneNodeForServing(): void {
  // Otherwise graphql looks for a second copy of itself at every value that it handles.
  process.env.NODE_ENV ??= 'production';
  // By default a heap grows to four times its live data between collections.
  setFlagsFromString('--heap-growing-percent=40');
  // A new thread's first collection would wait for hundreds of megabytes.
  setFlagsFromString('--initial-old-space-size=24');
  // Worker threads collect their garbage when they fall idle.
  setFlagsFromString('--expose-gc');
}
