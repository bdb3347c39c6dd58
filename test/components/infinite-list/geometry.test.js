import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { Entries, locate } from '../../../components/infinite-list/data/entries.ts';
import { ItemStore } from '../../../components/infinite-list/data/item-store.ts';
import { Geometry } from '../../../components/infinite-list/geometry/geometry.ts';
import {
  LineSizes,
  MAX_MEASURED_LINES,
} from '../../../components/infinite-list/geometry/line-sizes.ts';
import { Lines } from '../../../components/infinite-list/geometry/lines.ts';
import { RowWindow } from '../../../components/infinite-list/geometry/row-window.ts';
import {
  MAX_TRACK_LENGTH,
  mapOffset,
} from '../../../components/infinite-list/geometry/scroll-map.ts';

const SEEDED = { seed: 20_270_102, numRuns: 150 };
const VIEWPORT = 400;
const size = fc.integer({ min: 4, max: 1200 }).map((quarters) => quarters / 4 + 10);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe('LineSizes', () => {
  it('agrees with adding up every line', () => {
    const count = 120;
    const step = fc.oneof(
      fc.record({ line: fc.nat(count - 1), size }),
      fc.record({ distance: fc.integer({ min: -30, max: 30 }) }),
    );
    const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), (steps) => {
      const sizes = new LineSizes();
      let known = Array(count).fill();
      for (const { line, size, distance } of steps) {
        if (size) sizes.record([[line, (known[line] = size)]]);
        else {
          sizes.renumber(distance, count);
          known = known.map((_, n) => known[n - distance]);
        }
      }
      let offset = 0;
      known.forEach((size = sizes.estimate, line) => {
        expect(sizes.offsetOf(line)).to.be.closeTo(offset, 1e-6);
        expect(sizes.lineAt(offset + 0.01, count)).to.equal(line);
        expect(sizes.lineAt((offset += size) - 0.01, count)).to.equal(line);
      });
      expect([sizes.lineAt(-500, count), sizes.lineAt(1e9, count)]).to.eql([0, count - 1]);
    });
    fc.assert(property, { ...SEEDED, numRuns: 60 });
  });

  it('forgets the lines that are farthest from the last ones measured', () => {
    const sizes = new LineSizes();
    const count = 10 * MAX_MEASURED_LINES;
    for (let line = 0; line < count; line++) sizes.record([[line, 40]]);
    const kept = Array.from({ length: count }, (_, line) => sizes.isMeasured(line));
    expect(kept.filter(Boolean).length).to.be.at.most(MAX_MEASURED_LINES);
    expect(kept.slice(-100).every(Boolean)).to.be.true;
    expect(sizes.offsetOf(1e9)).to.equal(4e10);
  });
});

describe('mapOffset', () => {
  it('keeps order and both ends, and is undone by the opposite mapping', () => {
    const total = fc.integer({ min: MAX_TRACK_LENGTH, max: 1e9 });
    const property = fc.property(total, fc.nat(MAX_TRACK_LENGTH - 1), (length, position) => {
      const map = (offset) => mapOffset(offset, MAX_TRACK_LENGTH, length);
      expect([map(0), map(MAX_TRACK_LENGTH)]).to.eql([0, length]);
      expect(map(position + 1)).to.be.above(map(position));
      expect(mapOffset(map(position), length, MAX_TRACK_LENGTH)).to.be.closeTo(position, 1e-3);
    });
    fc.assert(property, SEEDED);
  });
});

/** Does for the geometry what the virtual layout does, on a screen whose rows have their true sizes. */
class Screen {
  geometry = new Geometry(new Lines());
  entries = new Entries();
  window = new RowWindow(this.geometry);

  constructor(items) {
    this.geometry.resetToPosition(0, VIEWPORT);
    this.show(items);
  }

  show(items) {
    this.items = items;
    this.store = new ItemStore(({ id }) => String(id), items);
    const found = locate(this.store, this.entries.all);
    const moves = [...found].map(([{ index }, to]) => [index, to]).sort(([a], [b]) => a - b);
    this.window.follow(items.length, moves, true);
    this.render();
  }

  scrollTo(position, direct) {
    const { geometry } = this;
    this.render(geometry.handleScroll(this.#clamp(position), VIEWPORT, direct), true);
  }

  render(step = 0, moving = false) {
    const { geometry, window } = this;
    for (let changed = true; changed;) {
      changed = window.update(step, moving);
      this.entries.build(this.store, window.range);
      changed = geometry.measure(this.entries.all.map((e) => [e.index, e.item.size])) || changed;
      if (moving) geometry.adjustTrackLength();
      else if (!changed && (changed = !geometry.isSynced)) {
        geometry.syncTrack();
        geometry.confirmPosition(Math.round(this.#clamp(geometry.position)), VIEWPORT);
      }
    }
    geometry.releaseTarget();
  }

  /** Where each rendered row is on screen, by laying them out one after another. */
  get tops() {
    let top = -this.geometry.placeOf(this.window.range[0]).inset;
    return new Map(this.entries.all.map(({ item }) => [item.id, (top += item.size) - item.size]));
  }

  get first() {
    const { tops } = this;
    return this.entries.all.find(({ item }) => tops.get(item.id) + item.size > 0);
  }

  #clamp(position) {
    return Math.max(0, Math.min(position, this.geometry.trackLength - VIEWPORT));
  }
}

describe('Geometry', () => {
  const share = fc.double({ min: 0, max: 0.999, noNaN: true });
  const action = fc.oneof(
    fc.record({ scroll: fc.integer({ min: -VIEWPORT, max: VIEWPORT }) }),
    fc.record({ drag: share }),
    fc.record({ aim: share }),
    fc.record({ resize: share, size }),
    fc.record({ insert: share, sizes: fc.array(size, { minLength: 1, maxLength: 60 }) }),
    fc.record({ remove: share, count: fc.integer({ min: 1, max: 2 }) }),
    fc.constant({}),
  );

  /** The naive model: every row's true size, and how far the list could scroll from one of them. */
  function expectAt(screen, id, top) {
    const { items } = screen;
    const index = items.findIndex((item) => item.id === id);
    const sizes = (from, to) => sum(items.slice(Math.max(0, from), to).map((item) => item.size));
    const lowest = VIEWPORT - sizes(index, index + 100);
    const wanted = Math.min(Math.max(top, lowest), sizes(index - 100, index));
    expect(screen.tops.get(id), `row ${id}`).to.be.closeTo(wanted, 1);
  }

  function perform(screen, step, nextId) {
    const { geometry, items, first } = screen;
    const top = screen.tops.get(first.item.id);
    // Half of the changes fall close to the reader, where they are hardest.
    const pick = (share) =>
      share < 0.5
        ? Math.max(0, Math.min(items.length - 1, first.index + Math.floor(share * 40) - 10))
        : Math.floor((share - 0.5) * 2 * items.length);

    if ('scroll' in step) {
      const before = geometry.position;
      screen.scrollTo(before + step.scroll, true);
      const moved = geometry.position - before;
      const isInside = geometry.offset > VIEWPORT && screen.tops.has(first.item.id);
      if (isInside) expect(screen.tops.get(first.item.id)).to.be.closeTo(top - moved, 0.1);
      return;
    }
    if ('drag' in step) return screen.scrollTo(step.drag * geometry.trackLength, false);
    if ('aim' in step) {
      geometry.setTarget({ index: pick(step.aim), align: 0, inset: 0 });
      screen.render();
      return expectAt(screen, items[pick(step.aim)].id, 0);
    }
    if ('resize' in step) {
      const item = items[pick(step.resize)];
      item.size = item === first.item ? item.size + step.size : step.size;
      screen.render();
    } else if ('insert' in step) {
      const added = step.sizes.map((size) => ({ id: nextId(), size }));
      const at = geometry.offset > 0 ? pick(step.insert) : 0;
      screen.show(items.toSpliced(at, 0, ...added));
    } else if ('remove' in step) {
      const rest = items.toSpliced(pick(step.remove), step.count);
      if (geometry.offset <= 0 || !rest.includes(first.item)) return screen.show(rest);
      screen.show(rest);
    } else screen.render();
    expectAt(screen, first.item.id, top);
  }

  for (const [count, numRuns] of [
    [300, 200],
    [150_000, 12],
  ]) {
    it(`keeps ${count} rows where a naive model has them, whatever happens`, () => {
      const steps = fc.array(action, { maxLength: 30, size: 'max' });
      const property = fc.property(fc.array(size, { minLength: 1 }), steps, (sizes, steps) => {
        let id = 0;
        const screen = new Screen(
          Array.from({ length: count }, () => ({ id, size: sizes[id++ % sizes.length] })),
        );
        for (const step of steps) {
          perform(screen, step, () => id++);
          const { window, tops, items, geometry } = screen;
          const last = screen.entries.all.at(-1).item;
          if (window.range[0]) expect(tops.get(screen.entries.all[0].item.id)).to.be.at.most(0);
          if (window.range[1] < items.length)
            expect(tops.get(last.id) + last.size).to.be.above(399);
          expect(screen.entries.all.length).to.be.below(200);
          expect(geometry.trackLength).to.be.below(MAX_TRACK_LENGTH * 1.1);
        }
      });
      fc.assert(property, { ...SEEDED, numRuns });
    });
  }

  it('reaches the last of a billion rows by the scrollbar', () => {
    const geometry = new Geometry(new Lines());
    geometry.setCount(1e9);
    geometry.syncTrack();
    geometry.handleScroll(MAX_TRACK_LENGTH - VIEWPORT, VIEWPORT, false);
    expect(geometry.range()).to.eql([1e9 - 8, 1e9]);
  });
});
