export interface Point {
  readonly time: number;
}

/** Puts an empty point where samples are missing, so that no line is drawn over a time that Berth did not see. */
export function withGaps<Sample extends Point>(samples: readonly Sample[]): (Sample | Point)[] {
  const steps = samples.slice(1).map(({ time }, at) => time - samples[at]!.time);
  // A cluster may be pushed less often than the history has steps.
  const usual = [...steps].sort((a, b) => a - b)[Math.floor((steps.length - 1) / 2)] ?? 0;
  return samples.flatMap((sample, at) =>
    (steps[at] ?? 0) > 3 * usual ? [sample, { time: sample.time + usual }] : [sample],
  );
}
