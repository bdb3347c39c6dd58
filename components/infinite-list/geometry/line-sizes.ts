import { countWhile } from '../../../core/queue/count-while.js';

/** The size of a line, in pixels, before any has been measured. */
const INITIAL_ESTIMATE = 50;

/** How many sizes are kept. This bounds both memory and the cost of an update. */
export const MAX_MEASURED_LINES = 2048;

/** Until this many lines are measured, every measurement updates the estimate. */
const SAMPLE_SIZE = 32;

/** After that, the mean must differ by this fraction, since a new estimate moves every line. */
const ESTIMATE_TOLERANCE = 0.05;

/** Makes up for floating-point error when an offset is exactly at the start of a line. */
const ROUNDING = 1e-7;

/**
 * Computes the offsets of lines that vary in size. Only the measured lines near the viewport are
 * stored, with prefix sums. Every other line is assumed to have their mean size, so the cost does
 * not depend on the length of the list.
 */
export class LineSizes {
  estimate = INITIAL_ESTIMATE;
  /** Measured lines in ascending order, and their sizes. */
  #lines: number[] = [];
  #sizes: number[] = [];
  /** `#sums[n]` is the sum of the first `n` sizes. It is truncated on change and rebuilt lazily. */
  readonly #sums = [0];

  get isUnmeasured(): boolean {
    return !this.#lines.length;
  }

  isMeasured(line: number): boolean {
    return this.#lines[this.#countBefore(line)] === line;
  }

  sizeOf(line: number): number {
    const rank = this.#countBefore(line);
    return this.#lines[rank] === line ? this.#sizes[rank]! : this.estimate;
  }

  offsetOf(line: number): number {
    const rank = this.#countBefore(line);
    return this.#sum(rank) + (line - rank) * this.estimate;
  }

  /** The line at `offset` in a list of `count` lines, or the nearest one. */
  lineAt(offset: number, count: number): number {
    const lines = this.#lines;
    const startOf = (rank: number): number =>
      this.#sum(rank) + (lines[rank]! - rank) * this.estimate;
    // Find the last measured line that ends by `offset`. The lines after it have the estimated
    // size.
    const rank = countWhile(lines.length, (n) => startOf(n) + this.#sizes[n]! <= offset);
    const line = rank + Math.floor((offset - this.#sum(rank)) / this.estimate + ROUNDING);
    return Math.max(0, Math.min(line, lines[rank] ?? count, count - 1));
  }

  /** Records the sizes of lines that are close together. */
  record(measurements: readonly (readonly [line: number, size: number])[]): void {
    for (const [line, size] of measurements) {
      const rank = this.#countBefore(line);
      const replaced = this.#lines[rank] === line ? 1 : 0;
      this.#lines.splice(rank, replaced, line);
      this.#sizes.splice(rank, replaced, size);
      this.#sums.length = Math.min(this.#sums.length, rank + 1);
    }
    if (this.#lines.length > MAX_MEASURED_LINES) {
      const middle = this.#countBefore(measurements[measurements.length >> 1]![0]);
      this.#retain(middle - MAX_MEASURED_LINES / 4, middle + MAX_MEASURED_LINES / 4);
    }
    const measured = this.#lines.length;
    const mean = this.#sum(measured) / measured || this.estimate;
    if (measured <= SAMPLE_SIZE || Math.abs(mean / this.estimate - 1) > ESTIMATE_TOLERANCE)
      this.estimate = mean;
  }

  /**
   * Shifts every line number by `distance`, and drops the lines outside a list of `count` lines.
   */
  renumber(distance: number, count: number): void {
    if (distance) this.#lines = this.#lines.map((line) => line + distance);
    this.#retain(this.#countBefore(0), this.#countBefore(count));
  }

  clear(): void {
    this.#retain(0, 0);
  }

  #retain(from: number, to: number): void {
    this.#lines = this.#lines.slice(Math.max(0, from), to);
    this.#sizes = this.#sizes.slice(Math.max(0, from), to);
    this.#sums.length = 1;
  }

  /** How many measured lines come before `line`. */
  #countBefore(line: number): number {
    const lines = this.#lines;
    return countWhile(lines.length, (rank) => lines[rank]! < line);
  }

  #sum(count: number): number {
    const sums = this.#sums;
    for (let n = sums.length; n <= count; n++) sums.push(sums[n - 1]! + this.#sizes[n - 1]!);
    return sums[count]!;
  }
}
