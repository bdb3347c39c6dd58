import { countWhile } from '../../../core/queue/count-while.js';
import type { Range } from '../types.js';
import { SIZE_TOLERANCE, type Measurement, type Move, type Placement } from './placement.js';

/** The size of an item, in pixels, before any has been measured. */
const INITIAL_ESTIMATE = 200;

/** How many tiles are kept. This bounds both memory and the cost of an update. */
export const MAX_TILES = 8192;

/** The estimate is fixed after this many measurements, since changing it resizes the list. */
const SAMPLE_SIZE = 200;

/** An item that has been given a column and a position. */
interface Tile {
  index: number;
  column: number;
  /** Measured from an arbitrary origin that all the tiles share. */
  top: number;
  size: number;
}

/**
 * Places each item in the column that is shortest so far.
 *
 * An item's exact position depends on every item before it, and a jump cannot measure them all. So
 * only one range of consecutive items, the "stretch", has tiles. It grows at both ends as items are
 * measured: downward into the shortest column, and upward into the column that starts lowest. Items
 * outside it are assumed to have the mean size, and a jump starts a new stretch.
 */
export class Masonry implements Placement {
  #count = 0;
  #gap = 0;
  /** The stretch, in the order of the items. */
  #tiles: Tile[] = [];
  /** The same tiles by column, each from top to bottom. */
  #tilesByColumn: Tile[][] = [[]];
  #estimate = INITIAL_ESTIMATE;
  #samples = 0;

  get count(): number {
    return this.#count;
  }

  get columns(): number {
    return this.#tilesByColumn.length;
  }

  get gap(): number {
    return this.#gap;
  }

  get total(): number {
    return this.#count && this.#endOffset + this.#lengthOf(this.#count - this.#end) - this.#gap;
  }

  get isUnmeasured(): boolean {
    return !this.#samples;
  }

  startOf(index: number): number {
    const tile = this.#tileOf(index);
    if (tile) return this.#origin + tile.top;
    const isAfter = index >= this.#end;
    const lines = Math.floor((index - (isAfter ? this.#end : 0)) / this.columns);
    return (isAfter ? this.#endOffset : 0) + lines * this.#lineSize;
  }

  sizeOf(index: number): number {
    return this.#tileOf(index)?.size ?? this.#estimate;
  }

  columnOf(index: number): number {
    return this.#tileOf(index)?.column ?? index % this.columns;
  }

  isMeasured(index: number): boolean {
    return !!this.#tileOf(index);
  }

  needsMeasuring(): boolean {
    return true;
  }

  rangeBetween(from: number, to: number): Range {
    const [origin, lineSize, { columns }] = [this.#origin, this.#lineSize, this];
    const estimateAt = (offset: number): number =>
      offset < this.#endOffset
        ? Math.min(Math.floor(offset / lineSize) * columns, this.#start - 1)
        : this.#end + Math.floor((offset - this.#endOffset) / lineSize) * columns;
    let [start, end] = [Infinity, -Infinity];
    for (const column of this.#tilesByColumn) {
      const above = countWhile(column.length, (n) => origin + this.#bottomOf(column[n]) <= from);
      const reached = countWhile(column.length, (n) => origin + column[n]!.top <= to);
      // Where a column has no tiles, items from outside the stretch fill it.
      const opensEarlier = !column[0] || origin + column[0].top > from;
      const endsSooner = origin + this.#bottomOf(column.at(-1)) <= to;
      const first = opensEarlier ? estimateAt(from) : column[above]?.index;
      const last = endsSooner ? Math.max(estimateAt(to), this.#end) + columns - 1 : undefined;
      start = Math.min(start, first ?? Math.max(estimateAt(from), this.#end));
      end = Math.max(end, 1 + (last ?? column[reached - 1]?.index ?? estimateAt(to) + columns - 1));
    }
    start = Math.max(0, Math.min(start, this.#count - 1));
    return [start, Math.min(Math.max(end, start + 1), this.#count)];
  }

  expandToLines(range: Range): Range {
    return range;
  }

  record(measurements: readonly Measurement[], offset: number): void {
    const sizes = new Map(measurements);
    const [first, last] = [measurements[0]![0], measurements.at(-1)![0]];
    if (first > this.#end || last < this.#start - 1) this.#keep([]);
    const viewTop = offset - this.#origin;
    for (const [index, size] of measurements) {
      const tile = this.#tileOf(index);
      if (tile) this.#resize(tile, size, viewTop);
      if (this.#samples < SAMPLE_SIZE) this.#estimate += (size - this.#estimate) / ++this.#samples;
    }
    const sizeOf = (index: number): number => sizes.get(index) ?? this.#estimate;
    for (let index = this.#tiles.length ? this.#end : first; index <= last; index++)
      this.#append(index, sizeOf(index));
    for (let index = this.#start - 1; index >= first; index--) this.#prepend(index, sizeOf(index));
    if (first < this.columns) this.#alignTops();
    if (this.#tiles.length > MAX_TILES)
      this.#keep(this.#tiles.filter(({ index }) => Math.abs(index - first) < MAX_TILES / 4));
  }

  setColumns(columns: number, gap: number): void {
    this.#tilesByColumn = Array.from({ length: columns }, () => []);
    this.#gap = gap;
    this.#tiles = [];
    this.#samples = 0;
  }

  /** Without a `move`, the items may be entirely different, so all tiles are dropped. */
  setCount(count: number, move?: Move): void {
    const [from, to] = move ?? [0, 0];
    const tiles = move ? this.#tiles : [];
    for (const tile of tiles) tile.index += to - from;
    this.#count = count;
    this.#keep(tiles.filter(({ index }) => index >= 0 && index < count));
    if (to < from && !this.#start) this.#alignTops();
  }

  /** The stretch runs from `#start` up to `#end`. */
  get #start(): number {
    return this.#tiles[0]?.index ?? 0;
  }

  get #end(): number {
    return this.#start + this.#tiles.length;
  }

  /** The length of a line of unmeasured items, with its gap. */
  get #lineSize(): number {
    return Math.max(1, this.#estimate + this.#gap);
  }

  /** The offset in the list of a tile whose `top` is 0. */
  get #origin(): number {
    const tops = this.#tilesByColumn.map(([tile]) => tile?.top ?? Infinity);
    return this.#tiles.length ? this.#lengthOf(this.#start) - Math.min(...tops) : 0;
  }

  /** The offset at which the items after the stretch are taken to begin. */
  get #endOffset(): number {
    return (
      this.#origin + Math.max(...this.#tilesByColumn.map((column) => this.#bottomOf(column.at(-1))))
    );
  }

  #lengthOf(unmeasured: number): number {
    return Math.ceil(unmeasured / this.columns) * this.#lineSize;
  }

  #tileOf(index: number): Tile | undefined {
    return this.#tiles[index - this.#start];
  }

  /** Where the next tile would start. An empty column starts level with the first tile. */
  #bottomOf(tile: Tile | undefined): number {
    return tile ? tile.top + tile.size + this.#gap : (this.#tiles[0]?.top ?? 0);
  }

  #append(index: number, size: number): void {
    const bottoms = this.#tilesByColumn.map((column) => this.#bottomOf(column.at(-1)));
    const shortest = Math.min(...bottoms);
    const column = bottoms.findIndex((bottom) => bottom < shortest + SIZE_TOLERANCE);
    const tile = { index, column, top: bottoms[column]!, size };
    this.#tiles.push(tile);
    this.#tilesByColumn[column]!.push(tile);
  }

  #prepend(index: number, size: number): void {
    const tops = this.#tilesByColumn.map(([tile]) => tile?.top ?? this.#bottomOf(undefined));
    const column = tops.lastIndexOf(Math.max(...tops));
    const tile = { index, column, top: tops[column]! - this.#gap - size, size };
    this.#tiles.unshift(tile);
    this.#tilesByColumn[column]!.unshift(tile);
  }

  /** A resized tile keeps its column, and pushes its neighbours away from the viewport. */
  #resize(tile: Tile, size: number, viewTop: number): void {
    const column = this.#tilesByColumn[tile.column]!;
    const at = column.indexOf(tile);
    const growth = size - tile.size;
    if (tile.top + tile.size <= viewTop)
      for (const one of column.slice(0, at + 1)) one.top -= growth;
    else for (const later of column.slice(at + 1)) later.top += growth;
    tile.size = size;
  }

  /** Levels the columns, which reach the list's start at different heights when filled upward. */
  #alignTops(): void {
    for (const column of this.#tilesByColumn) {
      const top = column[0]?.top ?? 0;
      for (const tile of column) tile.top -= top;
    }
  }

  #keep(tiles: Tile[]): void {
    this.#tiles = tiles;
    this.#tilesByColumn = this.#tilesByColumn.map((_, column) =>
      tiles.filter((tile) => tile.column === column),
    );
  }
}
