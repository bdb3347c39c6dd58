import { countWhile } from '../../../core/queue/count-while.js';

/** Pixels taken for a line before any has been measured. */
const INITIAL_ESTIMATE = 50;

/** How many sizes are remembered. It bounds both memory and the work of one change. */
export const MAX_MEASURED_LINES = 2048;

/** Up to this many lines, the estimate follows every measurement. */
const SAMPLE_SIZE = 32;

/** Past the sample, the share by which the mean must differ, since a new estimate moves every line. */
const ESTIMATE_TOLERANCE = 0.05;

/** The share of a line by which division may fall short of a line's exact start. */
const ROUNDING = 1e-7;

/**
 * Where lines of unequal size lie, however many there are. The sizes of the lines that were
 * measured near the reader are kept, and every other line is taken to be of their mean size.
 */
export class LineSizes {
  estimate = INITIAL_ESTIMATE;
  /** Measured lines in ascending order, and their sizes. */
  #lines: number[] = [];
  #sizes: number[] = [];
  /** `#sums[n]` is the sum of the first `n` sizes. Cut short by a change, and regrown on demand. */
  readonly #sums = [0];

  /** Whether the estimate rests on nothing. */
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

  /** The line that covers `offset`, of `count` lines; the nearest if none does. */
  lineAt(offset: number, count: number): number {
    const lines = this.#lines;
    const startOf = (rank: number): number =>
      this.#sum(rank) + (lines[rank]! - rank) * this.estimate;
    // Lines from the last measured one that ends by `offset` up to the next measured one are alike.
    const rank = countWhile(lines.length, (n) => startOf(n) + this.#sizes[n]! <= offset);
    const line = rank + Math.floor((offset - this.#sum(rank)) / this.estimate + ROUNDING);
    return Math.max(0, Math.min(line, lines[rank] ?? count, count - 1));
  }

  /** Takes in measurements of lines that lie close together. */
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

  /** Moves every size on by `distance` lines, and forgets those that fall outside `count` lines. */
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
    // The end of the list is asked for most often.
    if (!(line <= lines[lines.length - 1]!)) return lines.length;
    return countWhile(lines.length, (rank) => lines[rank]! < line);
  }

  #sum(count: number): number {
    const sums = this.#sums;
    for (let n = sums.length; n <= count; n++) sums.push(sums[n - 1]! + this.#sizes[n - 1]!);
    return sums[count]!;
  }
}
