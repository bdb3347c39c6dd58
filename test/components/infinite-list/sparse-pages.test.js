import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { MAX_ITEMS } from '../../../components/infinite-list/data/page-table.ts';
import { SparsePages } from '../../../components/infinite-list/data/sparse-pages.ts';

const ROWS_IN_VIEW = 12;

/** Lets the pending promise chains finish. Waiting for a task at every step is slow in WebKit. */
async function flushPromises() {
  for (let turn = 0; turn < 50; turn++) await null;
}

/** Drives `SparsePages` as the list does, against a server whose responses wait to be delivered. */
class Simulation {
  /** The server's ids, in each version that it has had. Every version has a different total. */
  versions = [];
  /** Requests that have yet to be answered, each with the data at the time that it was made. */
  pending = [];
  start = 0;
  #nextId = 0;

  constructor(count, pageSize) {
    this.versions.push(this.#newIds(count));
    const source = ({ offset, limit, signal }) =>
      new Promise((resolve, reject) => {
        const items = this.ids.slice(offset, offset + limit).map((id) => ({ id }));
        const page = { items, total: this.ids.length };
        this.pending.push({ signal, succeed: () => resolve(page), fail: () => reject(Error()) });
      });
    const update = () => queueMicrotask(() => this.load());
    const unexpected = (message) => (this.problem = message ?? 'unsupported');
    this.pages = new SparsePages(
      { source, pageSize, itemKey: 'id', sparse: true },
      {
        stateChanged: update,
        loaded: update,
        failed: update,
        warn: unexpected,
        unsupported: unexpected,
      },
    );
  }

  get ids() {
    return this.versions.at(-1);
  }

  get range() {
    const { length } = this.pages;
    const start = Math.max(0, Math.min(this.start, length - ROWS_IN_VIEW));
    return [start, Math.min(start + ROWS_IN_VIEW, length)];
  }

  /** The indexes in view whose items are loaded. */
  get shown() {
    const [start, end] = this.range;
    const indexes = Array.from({ length: end - start }, (_, n) => start + n);
    return indexes.filter((index) => this.pages.has(index));
  }

  load() {
    this.pages.load({ range: this.range });
  }

  async perform({ kind, where, count }) {
    const pick = (length) => Math.floor(where * length);
    if (kind === 'jump') this.start = pick(this.pages.length);
    else if (kind === 'scroll') this.start = Math.max(0, this.range[0] + count);
    else if (kind === 'refresh') this.pages.refresh();
    else if (kind === 'retry') this.pages.clearFailure();
    else if (kind === 'edit') this.#edit(pick(this.ids.length), count);
    else if (kind === 'answerAll') await this.answerAll();
    else this.pending.splice(pick(this.pending.length), 1)[0]?.[kind]();
    this.load();
    await flushPromises();
    this.pending = this.pending.filter(({ signal }) => !signal.aborted);
  }

  async answerAll() {
    for (let round = 0; this.pending.length; round++) {
      expect(round, 'rounds of requests').to.be.below(10);
      for (const { succeed } of this.pending.splice(0)) succeed();
      await flushPromises();
    }
  }

  /** Edits that leave the total as it was are left out: a client cannot detect them. */
  #edit(at, count) {
    const ids = this.ids.toSpliced(at, Math.max(0, -count), ...this.#newIds(Math.max(0, count)));
    if (this.versions.every(({ length }) => length !== ids.length)) this.versions.push(ids);
  }

  #newIds(count) {
    return Array.from({ length: count }, () => this.#nextId++);
  }
}

describe('SparsePages', () => {
  const kinds =
    'jump jump scroll scroll succeed succeed answerAll answerAll fail retry refresh edit';
  const step = fc.record({
    kind: fc.constantFrom(...kinds.split(' ')),
    where: fc.nat(999).map((thousandths) => thousandths / 1000),
    count: fc.integer({ min: -40, max: 40 }),
  });
  const steps = fc.array(step, { maxLength: 50, size: 'max' });
  const count = fc.constantFrom(0, 3, 45, 130, 5000);
  const pageSize = fc.constantFrom(5, 20, 250);

  /** The rows in view and the total must all come from one version of the server's list. */
  function expectConsistent({ pages, versions, shown, problem }) {
    expect(problem).to.be.undefined;
    expect(pages.toArray().length).to.be.at.most(MAX_ITEMS);
    if (!pages.hasFirstPage) return;
    const ids = versions.find(({ length }) => length === pages.total);
    expect(ids, `a version with ${pages.total} items`).to.exist;
    expect(shown.map((index) => pages.at(index).id)).to.eql(shown.map((index) => ids[index]));
  }

  it("shows the server's row at each index, through jumps, failures and edits", async () => {
    const property = fc.asyncProperty(count, pageSize, steps, async (count, pageSize, steps) => {
      const simulation = new Simulation(count, pageSize);
      for (const step of steps) {
        await simulation.perform(step);
        expectConsistent(simulation);
      }
      // Once the server is healthy, Retry fills the view, and a refresh makes it current.
      await simulation.answerAll();
      for (const kind of ['retry', 'refresh']) {
        await simulation.perform({ kind });
        await simulation.answerAll();
        expectConsistent(simulation);
        const [start, end] = simulation.range;
        expect(simulation.shown, `rows after ${kind}`).to.have.length(end - start);
        expect(simulation.pages.failure, `failure after ${kind}`).to.be.undefined;
      }
      expect(simulation.pages.total).to.equal(simulation.ids.length);
    });
    await fc.assert(property, { seed: 20_270_104, numRuns: 300, includeErrorInReport: true });
  });
});
