import { Interval } from '@nestjs/schedule';
import type { Runtime } from './runtime.js';

type Sweeper = { readonly runtime: Runtime };

/** Calls a method every `ms`, but never twice at once. A failure is only logged, since the next call tries again. */
export function Sweep(ms: number) {
  return (target: Sweeper, name: string, method: TypedPropertyDescriptor<() => Promise<void>>) => {
    const [work, busy] = [method.value!, new WeakSet<Sweeper>()];
    const sweep = `${target.constructor.name}.${name}`;
    method.value = async function (this: Sweeper) {
      if (busy.has(this)) return;
      busy.add(this);
      await work
        .call(this)
        .catch((err: unknown) => this.runtime.log.debug({ err, sweep }, 'A sweep is put off'))
        .finally(() => busy.delete(this));
    };
    Interval(ms)(target, name, method);
  };
}
