/** A budget of steps, each about one comparison of a workload with a node. */
export class Effort {
  constructor(
    private steps: number,
    private readonly whole?: Effort,
  ) {}

  get spent(): boolean {
    return this.steps <= 0;
  }

  get left(): number {
    return this.steps;
  }

  spend(steps: number): void {
    this.steps -= steps;
    this.whole?.spend(steps);
  }

  /** A share of what is left. What it does not use stays here. */
  portion(share: number): Effort {
    return new Effort(Math.floor(this.steps * share), this);
  }
}
