import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import fc from 'fast-check';
import { ItemStore } from '../../../components/infinite-list/data/item-store.ts';
import { PendingEdits } from '../../../components/infinite-list/data/pending-edits.ts';
import { itExcept } from '../../support/engine.js';
import { frames, makeItems, mount } from './list-page.js';

const keyOf = (item) => String(item.id);
const NO_COLLECTOR = 'its driver cannot run the garbage collector';

describe('ItemStore', () => {
  it('agrees with a plain array, whatever the edits', () => {
    const edit = fc.record({
      kind: fc.constantFrom('add', 'update', 'remove', 'read'),
      id: fc.nat(25),
      at: fc.constantFrom(0, 0, 3, 99),
    });
    const property = fc.property(fc.array(edit, { maxLength: 60, size: 'max' }), (edits) => {
      const plain = makeItems(5);
      const store = new ItemStore(keyOf, Object.freeze([...plain]));
      edits.forEach(({ kind, id, at }, version) => {
        const item = { id, version };
        const found = plain.findIndex((old) => old.id === id);
        if (kind === 'read') return expect(store.toArray()).to.eql(plain);
        if (kind === 'add') store.add([item], at);
        else expect(store[kind](kind === 'remove' ? String(id) : item)).to.equal(found >= 0);
        if (found >= 0) plain.splice(found, 1, ...(kind === 'remove' ? [] : [item]));
        else if (kind === 'add') plain.splice(at, 0, item);
      });
      expect(Array.from({ length: store.length }, (_, n) => store.at(n))).to.eql(plain);
    });
    fc.assert(property, { seed: 20_270_102, numRuns: 100 });
  });

  it('reads none of its items to add one at the start', () => {
    let reads = 0;
    const items = new Proxy(makeItems(1000), { get: (all, name) => (reads++, all[name]) });
    const store = new ItemStore(keyOf, items);
    store.add([{ id: -1 }], 0);
    reads = 0;
    store.add([{ id: -2 }], 0);
    expect(reads).to.be.below(5);
    expect([store.at(0).id, store.at(2).id]).to.eql([-2, 0]);
  });

  it('inserts more items than a call can have arguments', () => {
    const store = new ItemStore(keyOf, makeItems(2, { from: -2 }));
    store.add(makeItems(200_000), 1);
    const ids = [0, 1, 150_001, 200_001].map((index) => store.at(index).id);
    expect(ids).to.eql([-2, 0, 150_000, -1]);
  });
});

describe('what a long-lived list holds on to', () => {
  it('is only the latest of the rows that were removed', () => {
    const edits = new PendingEdits(keyOf, () => false);
    for (let id = 0; id < 10_000; id++) edits.remove(String(id));
    expect(edits.apply([{ id: 0 }, { id: 9999 }])).to.eql([{ id: 0 }]);
  });

  itExcept({ firefox: NO_COLLECTOR, webkit: NO_COLLECTOR })(
    'is not the items that were replaced while it was hidden',
    async () => {
      const list = await mount({ items: makeItems(100) });
      list.hidden = true;
      await frames();
      const versions = makeItems(50).map(({ name }) => {
        const item = { id: 2, name };
        list.updateItem(item);
        return new WeakRef(item);
      });
      await frames();
      await executeServerCommand('collect-garbage');
      expect(versions.filter((version) => version.deref()).length).to.be.below(3);
    },
  );
});
