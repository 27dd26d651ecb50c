// One figure over time, such as a workload's use of CPU, in a small and fixed amount of memory.

export const HOURS = 24;
/** A reading that is this share of the size above the average may be a spike. */
const JUMP = 0.1;
/** How far an hour's two figures fall toward a lower day's. A weekend must not undo a working week. */
const FADE = { usual: 1 / 8, highest: 1 / 16 };
const STEPS = 255;

/** The schedule's settings that decide how fast an average follows. */
export interface Pace {
  readonly smoothingRounds: number;
  readonly holdRounds: number;
}

export class Series {
  /** An exponential average over about `smoothingRounds` readings. NaN before the first. */
  average = NaN;
  /** The same without spikes: a jump counts only once it has lasted for `holdRounds` readings. */
  steady = NaN;
  /** How many readings in a row have been such a jump. */
  jumps = 0;
  /** The readings of the hour that has not ended yet. */
  hourSum = 0;
  hourCount = 0;
  /** What one step in `hours` stands for. */
  unit = 0;

  constructor(
    /** For each hour of the day its usual mean, and then for each its highest of recent days. 0 is unknown. */
    readonly hours: Uint8Array = new Uint8Array(2 * HOURS),
  ) {}

  add(reading: number, size: number | null, { smoothingRounds, holdRounds }: Pace): void {
    const share = 2 / (smoothingRounds + 1);
    const follow = (before: number) =>
      Number.isNaN(before) ? reading : before + share * (reading - before);
    this.average = follow(this.average);
    const isJump = reading > this.steady + JUMP * (size ?? Infinity);
    this.jumps = isJump ? Math.min(holdRounds, this.jumps + 1) : 0;
    if (!isJump) this.steady = follow(this.steady);
    else if (this.jumps === holdRounds) this.steady = this.average;
    this.addToHour(reading);
  }

  addToHour(reading: number, weight = 1): void {
    this.hourSum += reading * weight;
    this.hourCount += weight;
  }

  get hasUsual(): boolean {
    return this.hours.some((steps, at) => steps > 0 && at < HOURS);
  }

  /** What it usually is in an hour of the day. A level is usual once two days have reached it. */
  usualAt(hour: number): number | undefined {
    return this.hours[hour] === 0 ? undefined : this.hours[hour]! * this.unit;
  }

  /** Files the readings so far under their hour, which is counted from the epoch. */
  endHour(hour: number): void {
    if (this.hourCount === 0) return;
    const mean = Math.max(0, this.hourSum / this.hourCount);
    this.hourSum = this.hourCount = 0;
    this.#makeRoomFor(mean);

    const { hours } = this;
    const [usual, highest] = [hour % HOURS, HOURS + (hour % HOURS)];
    const steps = this.#stepsOf(mean);
    const faded = (at: number, fade: number) => hours[at]! - Math.ceil((hours[at]! - steps) * fade);
    hours[usual] =
      steps > hours[usual]! ? Math.min(steps, hours[highest]!) : faded(usual, FADE.usual);
    hours[highest] = Math.max(steps, hours[usual], faded(highest, FADE.highest));
  }

  forgetHours(): void {
    this.hours.fill(0);
    this.hourSum = this.hourCount = 0;
  }

  /** The unit is a power of two, so that it seldom changes and rounding errors do not add up. */
  #makeRoomFor(mean: number): void {
    const { hours, unit } = this;
    const most = Math.max(mean, Math.max(...hours) * unit);
    this.unit = 2 ** Math.ceil(Math.log2(most / STEPS));
    if (this.unit !== unit) hours.set(hours.map((steps) => steps && this.#stepsOf(steps * unit)));
  }

  #stepsOf(amount: number): number {
    return Math.round(amount / this.unit) || 1;
  }
}
