import { countWhile } from '../../../core/queue/count-while.js';
import type { Range } from '../types.js';
import { LineSizes } from './line-sizes.js';
import type { Measurement, Move, Placement } from './placement.js';

/**
 * Places items in a grid. A "line" is one row of that grid: it holds `columns` items and is as tall
 * as the tallest. Each group starts a new line.
 */
export class Lines implements Placement {
  /** A line's size includes one gap. */
  readonly #sizes = new LineSizes();
  readonly #findBreaks?: () => readonly number[];
  #count = 0;
  #columns = 1;
  #gap = 0;
  /** The first item and the first line of each group. */
  #firstItems = [0];
  #firstLines = [0];

  /** `findBreaks` gives the first index of every group but the first. */
  constructor(findBreaks?: () => readonly number[]) {
    this.#findBreaks = findBreaks;
  }

  get count(): number {
    return this.#count;
  }

  get columns(): number {
    return this.#columns;
  }

  get gap(): number {
    return this.#gap;
  }

  get total(): number {
    return this.#count && this.#sizes.offsetOf(this.#lineCount) - this.#gap;
  }

  get isUnmeasured(): boolean {
    return this.#sizes.isUnmeasured;
  }

  startOf(index: number): number {
    return this.#sizes.offsetOf(this.#lineOf(index));
  }

  sizeOf(index: number): number {
    return this.#sizes.sizeOf(this.#lineOf(index)) - this.#gap;
  }

  columnOf(): undefined {}

  isMeasured(index: number): boolean {
    return this.#sizes.isMeasured(this.#lineOf(index));
  }

  needsMeasuring(index: number): boolean {
    return this.#firstOf(this.#lineOf(index)) === index;
  }

  rangeBetween(from: number, to: number): Range {
    const lineAt = (offset: number): number => this.#sizes.lineAt(offset, this.#lineCount);
    return [this.#firstOf(lineAt(from)), this.#firstOf(lineAt(to) + 1)];
  }

  expandToLines([start, end]: Range): Range {
    return [this.#firstOf(this.#lineOf(start)), end && this.#firstOf(this.#lineOf(end - 1) + 1)];
  }

  record(measurements: readonly Measurement[]): void {
    const gap = this.#gap;
    this.#sizes.record(measurements.map(([index, size]) => [this.#lineOf(index), size + gap]));
  }

  setColumns(columns: number, gap: number): void {
    this.#columns = columns;
    this.#gap = gap;
    this.#sizes.clear();
    this.#regroup();
  }

  setCount(count: number, [from, to]: Move = [0, 0]): void {
    const lineBefore = this.#lineOf(from);
    this.#count = count;
    this.#regroup();
    this.#sizes.renumber(this.#lineOf(to) - lineBefore, this.#lineCount);
  }

  get #lineCount(): number {
    return this.#count && this.#lineOf(this.#count - 1) + 1;
  }

  /** In one column, every item begins a line anyway. */
  #regroup(): void {
    const breaks = (this.#columns > 1 && this.#findBreaks?.()) || [];
    const items = (this.#firstItems = [0, ...breaks]);
    let line = 0;
    this.#firstLines = items.map(
      (index, n) => (line += Math.ceil((index - (items[n - 1] ?? 0)) / this.#columns)),
    );
  }

  #lineOf(index: number): number {
    const group = lastUpTo(this.#firstItems, index);
    const within = Math.floor((index - this.#firstItems[group]!) / this.#columns);
    return this.#firstLines[group]! + within;
  }

  #firstOf(line: number): number {
    const group = lastUpTo(this.#firstLines, line);
    const within = (line - this.#firstLines[group]!) * this.#columns;
    return Math.min(this.#firstItems[group]! + within, this.#count);
  }
}

/** The position of the last of some ascending numbers that is at most `value`, or else 0. */
function lastUpTo(numbers: readonly number[], value: number): number {
  return countWhile(numbers.length - 1, (n) => numbers[n + 1]! <= value);
}
