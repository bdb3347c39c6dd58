/** A token bucket whose rate, in tokens a millisecond, may differ from one call to the next. */
export class Tokens {
  count = 0;
  /** The moment to which `count` refers. */
  at = -Infinity;

  delay(now: number, rate: number): number {
    return this.count >= 1 ? 0 : this.at + (1 - this.count) / rate - now;
  }

  restart(now: number): void {
    this.count = 0;
    this.at = now;
  }

  take(now: number, rate: number, capacity: number): void {
    const earned = now > this.at ? (now - this.at) * rate : 0;
    this.count = Math.max(0, Math.min(capacity, this.count + earned) - 1);
    this.at = now;
  }
}
