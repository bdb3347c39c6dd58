import { expect, oneEvent } from '@open-wc/testing';
import { sendKeys } from '@web/test-runner-commands';
import { frames, goTo, makeItems, makeSource, mount, partOf, rowOf, until } from './list-page.js';
import { captureWarnings } from '../../support/capture-warnings.js';

const failing = () => Promise.reject(new Error('The shelf is bare'));
const SLOTS = ['loading', 'empty', 'error', 'end'];

/** The text that the status shows. */
function statusOf(list) {
  const status = partOf(list, 'status');
  if (!status?.checkVisibility()) return '';
  return [...status.querySelectorAll('slot')]
    .filter((slot) => !slot.closest('[hidden]'))
    .flatMap((slot) => slot.assignedNodes({ flatten: true }))
    .map((node) => node.textContent)
    .filter(Boolean)
    .join(' ');
}

describe('<infinite-list> status', () => {
  const cases = [
    ['loading', { source: () => new Promise(() => {}) }, 'Loading…'],
    ['empty', { source: makeSource(0) }, 'Nothing to show.'],
    ['empty', { items: [] }, 'Nothing to show.'],
    ['error', { source: failing }, 'Could not load. The shelf is bare Retry'],
    ['end', { source: makeSource(2) }, 'No more items.'],
    ['end', { items: makeItems(2) }, ''],
    ['more', { source: makeSource(50), manual: true }, 'Load more'],
    ['idle', {}, ''],
  ];
  for (const [state, options, text] of cases) {
    it(`is "${text}" when ${state} with ${Object.keys(options)[0] ?? 'nothing'}`, async () => {
      const list = await mount(options);
      expect([list.state, statusOf(list)]).to.eql([state, text]);
      expect(list.matches(`:state(${state})`)).to.equal(state !== 'idle');
      await expect(list).to.be.accessible();
    });
  }

  for (const [state, options] of cases.filter(([state]) => SLOTS.includes(state))) {
    it(`shows only the author's ${state} slot, with ${Object.keys(options)[0]}`, async () => {
      const children = SLOTS.map((name) => `<p slot="${name}">${name}</p>`).join('');
      const list = await mount({ ...options, children });
      const shown = [...list.querySelectorAll('[slot]')].filter((p) => p.checkVisibility());
      expect(shown.map(({ slot }) => slot)).to.eql([state]);
    });
  }

  it('offers Retry, in words that can be replaced, unless the author has a button', async () => {
    const children = '<p slot="error">Fehler</p><span slot="retry">Nochmal</span>';
    const list = await mount({ source: failing, children });
    expect(statusOf(list)).to.equal('Fehler Nochmal');
    list.querySelector('p').outerHTML = '<p slot="error"><button>Noch einmal</button></p>';
    await frames();
    expect(statusOf(list)).to.equal('Noch einmal');
  });

  for (const slot of ['', 'empty']) {
    it(`shows its ${slot || 'header'} children in order as they are taken out and put back`, async () => {
      const children = [...'abc'].map((text) => `<p slot="${slot}">${text}</p>`).join('');
      const list = await mount({ items: [], row: '', children });
      const [a, b, c] = list.children;
      for (const wanted of [[b, c], [c, a, b], [a, b, c], [b]]) {
        list.replaceChildren();
        for (const child of wanted) list.append(child);
        await frames(1);
        const tops = wanted.map((child) => child.getClientRects()[0].top);
        expect(tops).to.eql([...new Set(tops)].sort((one, other) => one - other));
      }
    });
  }

  it('tells of the end once, after the last page', async () => {
    const list = await mount();
    const events = [];
    for (const type of ['page-load', 'list-end'])
      list.addEventListener(type, ({ detail }) => events.push([type, detail.total]));
    Object.assign(list, { source: makeSource(4), pageSize: 2 });
    await oneEvent(list, 'list-end');
    await frames();
    expect(events).to.eql([
      ['page-load', 4],
      ['page-load', 4],
      ['list-end', 4],
    ]);
  });
});

describe('<infinite-list> for assistive technology', () => {
  const cellOf = (list, key) => rowOf(list, key).assignedSlot.parentNode;
  const positionOf = ({ role, ariaPosInSet, ariaSetSize }) => [role, ariaPosInSet, ariaSetSize];

  it('is a named list whose items have a position and a size, and is busy while loading', async () => {
    const before = ({ page }) => page > 2 && new Promise(() => {});
    const list = await mount({ source: makeSource(500, { before }), label: 'Crates' });
    const track = list.shadowRoot.querySelector('[role=list]');
    expect([track.ariaLabel, track.ariaBusy]).to.eql(['Crates', 'false']);
    list.loadMore();
    await until(() => list.items.length === 40);
    await goTo(list, 34);
    await until(() => track.ariaBusy === 'true' && rowOf(list, 35));
    expect(positionOf(cellOf(list, 35))).to.eql(['listitem', '36', '500']);
  });

  it('has a size of -1 until the total is known', async () => {
    const list = await mount({ source: () => ({ items: makeItems(20), next: 'x' }) });
    expect(positionOf(cellOf(list, 1))).to.eql(['listitem', '2', '-1']);
  });

  it('counts from the oldest when anchored at the end', async () => {
    const list = await mount({ source: makeSource(500), anchor: 'end' });
    expect(positionOf(cellOf(list, 0))).to.eql(['listitem', '500', '500']);
  });

  it('takes <li> rows for the items themselves', async () => {
    const list = await mount({ items: makeItems(9), row: '<li data-text="name"></li>' });
    expect(cellOf(list, 1).role).to.equal('none');
    expect(positionOf(rowOf(list, 1))).to.eql([null, '2', '9']);
    await expect(list).to.be.accessible();
  });

  it('is a table if its rows are those of one, with the status outside it', async () => {
    const list = await mount({
      source: makeSource(9),
      label: 'Crates',
      row: '<div role="row"><span role="cell" data-text="name"></span></div>',
      children: '<div role="row"><span role="columnheader">Name</span></div>',
    });
    const table = list.shadowRoot.querySelector('[role=table]');
    expect([table.ariaLabel, table.ariaRowCount]).to.eql(['Crates', '10']);
    expect(rowOf(list, 0).ariaRowIndex).to.equal('2');
    await expect(list).to.be.accessible();
  });

  it("gives way to the author's role", async () => {
    const list = await mount({
      items: makeItems(9),
      attributes: 'role=feed aria-label=News',
      row: '<article tabindex="0" data-text="name"></article>',
    });
    expect(list.shadowRoot.querySelector('[role=list], [role=listitem]')).to.be.null;
    expect(positionOf(rowOf(list, 1))).to.eql([null, '2', '9']);
  });

  it('is a tab stop with a focus ring when it scrolls by itself', async () => {
    const list = await mount({ items: makeItems(100), around: (list) => `<input>${list}` });
    list.previousElementSibling.focus();
    await sendKeys({ press: 'Tab' });
    expect(document.activeElement).to.equal(list);
    expect(getComputedStyle(list).outlineStyle).to.equal('auto');
    expect(list.scrollTop).to.equal(0);
  });
});

describe('<infinite-list> with wrong input', () => {
  const warnings = captureWarnings();

  for (const [options, message] of [
    [{ attributes: 'columns=0' }, 'columns must be a whole number from 1, or a least width'],
    [{ attributes: 'columns=wide' }, 'columns must be'],
    [{ attributes: 'template=nowhere' }, 'template must be the id of a <template>; got "nowhere"'],
    [{ items: 'abc' }, 'items must be an array; got "abc"'],
    [{ source: '/api' }, 'source must be a function; got "/api"'],
    [{ params: 5 }, 'params must be an object or a query string; got 5'],
  ]) {
    it(`says once that ${message}`, async () => {
      await mount(options);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include(`<infinite-list>: ${message}`);
    });
  }

  it('throws for a wrong argument', async () => {
    const list = await mount();
    expect(() => list.scrollToIndex(-1)).to.throw(TypeError, 'index must be a whole number');
    expect(() => list.scrollToIndex(1, { align: 'top' })).to.throw('one of start, center, end');
    expect(() => list.addItems({})).to.throw('items must be an array');
    expect(() => list.addItems([], { at: 'top' })).to.throw('at must be start, end or an index');
  });
});
