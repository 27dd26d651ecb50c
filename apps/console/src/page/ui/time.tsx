import { useSyncExternalStore } from 'react';
import { dateTime, duration } from '../format';

const listeners = new Set<() => void>();
let now = Date.now();

setInterval(() => {
  now = Date.now();
  for (const listener of listeners) listener();
}, 1000);

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

const useNow = () => useSyncExternalStore(subscribe, () => now);

function Time({ at, text }: { at: string; text: string }) {
  return (
    <time dateTime={at} title={dateTime(at)} className="nowrap">
      {text}
    </time>
  );
}

export function Timestamp({ at }: { at: string }) {
  return <Time at={at} text={dateTime(at)} />;
}

export function Ago({ at }: { at: string }) {
  return <Time at={at} text={`${duration(useNow() - Date.parse(at))} ago`} />;
}

export function Countdown({ until }: { until: string }) {
  const left = Date.parse(until) - useNow();
  return <Time at={until} text={left > 0 ? `${duration(left)} left` : 'ending'} />;
}
