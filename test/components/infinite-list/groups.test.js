import { expect } from '@open-wc/testing';
import {
  BOX,
  PLACEHOLDER,
  frames,
  makeItems,
  makeServer,
  mount,
  rowOf,
  scroll,
  topOf,
} from './list-page.js';
import { captureWarnings } from '../../support/capture-warnings.js';

const HEADING =
  '<template slot="group"><h2 style="height:30px;margin:0" data-text="{team} from {id}"></h2></template>';
const inTeams = (count, size) =>
  makeItems(count).map((item) => ({ ...item, team: Math.floor(item.id / size) }));
const open = (options) => mount({ groupBy: 'team', children: HEADING, ...options });
const headingAt = (list, y) => {
  const { left, top } = list.getBoundingClientRect();
  return document.elementFromPoint(left + 20, top + y).textContent;
};

describe('<infinite-list group-by>', () => {
  const warnings = captureWarnings();

  for (const layout of ['virtual', 'flow']) {
    it(`puts a sticky heading before each run, bound to its first item, in a ${layout} layout`, async () => {
      const list = await open({ items: inTeams(300, 40), layout });
      expect([topOf(list, 'group:0'), topOf(list, 0)]).to.eql([0, 30]);
      await scroll(list, 100);
      expect(headingAt(list, 5)).to.equal('0 from 0');
      await list.scrollToIndex(230);
      expect(headingAt(list, 5)).to.equal('5 from 200');
      expect(topOf(list, 230)).to.be.closeTo(30, 1);
      await list.scrollToIndex(120);
      expect(topOf(list, 120)).to.be.closeTo(30, 1);
      await expect(list).to.be.accessible();
    });
  }

  for (const size of [3, 40]) {
    it(`has the next heading push one out, after ${size} rows`, async () => {
      const list = await open({ items: inTeams(300, size) });
      await list.scrollToIndex(2 * size);
      await scroll(list, -10);
      expect(topOf(list, 'group:2')).to.be.closeTo(10, 1);
      expect(topOf(list, 'group:1')).to.be.closeTo(-20, 1);
    });
  }

  it('finds the first item of a run that began far away', async () => {
    const list = await open({ items: inTeams(200_000, 70_000) });
    for (const index of [130_000, 100_000]) {
      await list.scrollToIndex(index);
      expect(headingAt(list, 5)).to.equal('1 from 70000');
    }
  });

  it('sticks below a sticky header', async () => {
    const children = `<div style="position:sticky;top:0;height:40px">Name</div>${HEADING}`;
    const list = await open({ items: inTeams(300, 40), children });
    await list.scrollToIndex(100);
    expect([topOf(list, 'group:2'), topOf(list, 100)].map(Math.round)).to.eql([40, 70]);
  });

  it('begins a new line for each group of a grid', async () => {
    const list = await open({ items: inTeams(3000, 7), columns: 3, style: `${BOX};gap:10px` });
    await list.scrollToIndex(1400);
    const tops = [1400, 1402, 1403, 1406, 1407].map((key) => Math.round(topOf(list, key)));
    expect(tops).to.eql([40, 40, 100, 160, 260]);
  });

  it('gives a value that comes back a heading of its own', async () => {
    const list = await open({
      items: makeItems(4).map((item) => ({ ...item, team: item.id % 2 })),
    });
    expect(list.groups.map(({ index, value }) => [index, value])).to.eql([
      [0, 0],
      [1, 1],
      [2, 0],
      [3, 1],
    ]);
    expect(list.querySelectorAll('h2')).to.have.length(4);
  });

  it('heads the loaded part of a run in a sparse list', async () => {
    const source = makeServer(inTeams(10_000, 500));
    const list = await open({ source, sparse: true, children: HEADING + PLACEHOLDER });
    await list.scrollToIndex(7310);
    expect(headingAt(list, 5)).to.equal('14 from 7300');
    expect(topOf(list, 7310)).to.be.closeTo(30, 1);
  });

  it('takes headings from a framework', async () => {
    const list = await open({ items: inTeams(300, 40), children: '' });
    const [{ key, item }] = list.groups;
    list.insertAdjacentHTML('beforeend', `<p data-key="${key}" style="height:20px;margin:0"></p>`);
    await frames();
    expect(topOf(list, 0)).to.equal(20);
    expect(list.entryOf(rowOf(list, key)).item).to.equal(item);
  });

  it('says once that it does not work with masonry', async () => {
    const list = await open({ items: inTeams(30, 4), layout: 'masonry' });
    list.label = 'Teams';
    await frames();
    expect(list.groups).to.eql([]);
    expect(warnings).to.eql([
      '<infinite-list>: group-by is not supported with layout="masonry", and is ignored',
    ]);
  });
});
