import { expect } from '@open-wc/testing';
import { useConsole } from '../interaction.js';
import { BOX, mount, resized, scroll, TALL } from './mount.js';

const watcher = (target) =>
  `<throttled-scroll interval="frame" target="${target}"></throttled-scroll>`;
const box = (id) => `<div id="${id}" style="${BOX}">${TALL}</div>`;

describe('<throttled-scroll target>', () => {
  const warnings = useConsole('warn');
  afterEach(() => scrollTo(0, 0));

  it('watches the window, and the page’s growth', async () => {
    const { page, host, arrivals } = await mount(
      `${watcher(' Window ')}<div style="height: 5000px"></div>`,
    );
    await scroll(window, { top: 10_000 });
    expect([host.progress, arrivals]).to.eql([1, ['reach-end']]);
    page.lastElementChild.style.height = '10000px';
    await resized();
    expect(host.progress).to.be.within(0.4, 0.5);
  });

  it('watches an id, then an element, and lets go of the first', async () => {
    const { page, host, details } = await mount(watcher('#a') + box('a') + box('b'));
    const [a, b] = page.querySelectorAll('[id]');
    await scroll(a, { top: 100 });
    host.target = b;
    await resized();
    await scroll(a, { top: 200 });
    await scroll(b, { top: 300 });
    expect(details.map(({ top }) => top)).to.eql([100, 300]);
  });

  it('starts from where the target already stands', async () => {
    const { page, host } = await mount(watcher('') + box('a'));
    await scroll(page.lastElementChild, { top: 500 });
    host.target = 'a';
    await resized();
    expect(host.progress).to.equal(0.5);
  });

  it('names a missing target, and takes it up when it comes or is replaced', async () => {
    const { page, host, details } = await mount(`${watcher('late')}<div></div>`);
    expect(warnings).to.eql([
      '<throttled-scroll>: target must be "window" or an id; nothing has the id "late"',
    ]);
    for (const top of [100, 200]) {
      host.nextElementSibling.innerHTML = box('late');
      await scroll(page.querySelector('#late'), { top });
      await resized();
    }
    expect(details.map(({ top }) => top)).to.eql([100, 200]);
  });
});
