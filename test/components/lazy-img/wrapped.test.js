import { expect, fixture, nextFrame, oneEvent } from '@open-wc/testing';
import '../../../components/infinite-list/index.ts';
import '../../../components/lazy-img/index.ts';
import { itExcept } from '../../support/engine.js';
import { glide, indexesOf, is, range, repeat, settle, until, useLazyPage } from '../lazy-page.js';

const NO_HOLD = 'it starts a lazy image even when that is clipped';
const itHolds = itExcept({ firefox: NO_HOLD, webkit: NO_HOLD });
const FAR_AWAY = '<div style="height: 9000px"></div>';
const loaded = (image) => until(() => is('loaded')(image));

describe('<lazy-img> around an ordinary image', () => {
  const page = useLazyPage();
  // Going back to the top after a test is a fling too.
  beforeEach(() => settle().then(settle));
  afterEach(async () => {
    await page.switches({});
    await page.release();
  });
  const img = (name, query, rest = 'loading="lazy"') =>
    `<img src="${page.image(name, query)}" width="200" height="150" style="display: block" alt="A lake" ${rest}>`;
  const picture = (name, query) =>
    `<picture><source srcset="${page.image(name, query)}">${img('fallback')}</picture>`;
  const wrap = (markup) => `<lazy-img>${markup}</lazy-img>`;
  const farAway = async (markup) =>
    (await fixture(`<div>${FAR_AWAY}${wrap(markup)}</div>`)).lastChild;

  for (const [name, child] of Object.entries({ '<img>': img, '<picture>': picture })) {
    it(`loads a distant ${name} when it comes near, and writes nothing to it`, async () => {
      const image = await farAway(child('a'));
      const records = [];
      const options = { subtree: true, attributes: true, childList: true };
      new MutationObserver((each) => records.push(...each)).observe(image, options);
      await settle();
      expect(await page.requested()).to.eql([]);
      image.img.scrollIntoView();
      await oneEvent(image, 'lazy-load');
      expect(image.img).to.equal(image.querySelector('img')).and.include({ complete: true });
      expect([await page.requested(), records.length]).to.eql([['a'], 0]);
      expect(getComputedStyle(image.img).clipPath).to.equal('none');
    });

    itHolds(`starts no ${name} in a fling, and then those in view first`, async () => {
      await fixture(
        `<div>${repeat(200, (at) => `<p style="height: 300px; margin-left: -8px">${wrap(child(at))}</p>`)}</div>`,
      );
      await until(() => is('loaded')(document.querySelector('lazy-img')));
      await settle();
      await page.switches({ hold: 'head' });
      await glide(window, { top: 500 }, 30);
      const inView = [...document.querySelectorAll('lazy-img')].flatMap(({ img }, at) => {
        const { top, bottom } = img.getBoundingClientRect();
        return bottom > 1 && top < innerHeight - 1 ? [at] : [];
      });
      await page.stats(`held=${inView.length}`);
      await settle();
      const later = async () => (await page.requested()).map(Number).filter((at) => at > 25);
      expect(await later()).to.have.members(inView);
      await page.switches({});
      await page.release();
      await until(async () => (await later()).length > inView.length);
    });

    itHolds(`starts each inserted ${name} in view before any other`, async () => {
      await page.switches({ hold: 'head' });
      const box = await fixture(
        `<div>${repeat(30, (at) => `<p style="height: 300px">${wrap(child(at))}</p>`)}</div>`,
      );
      const images = box.querySelectorAll('img');
      const inView = indexesOf(images, (each) => each.getBoundingClientRect().top < innerHeight);
      await until(async () => (await page.requested()).length >= inView.length);
      await settle().then(settle);
      expect((await page.requested()).map(Number)).to.have.members(inView);
      await page.switches({});
      await page.release();
      await until(async () => (await page.requested()).length > inView.length);
      await until(() => [...images].every((each) => getComputedStyle(each).clipPath === 'none'));
    });

    it(`retries a ${name} that fails, and leaves its markup as it was`, async () => {
      const image = await fixture(wrap(child('a', 'fail=2')));
      const markup = image.outerHTML;
      await page.retryUntil(() => is('loaded')(image));
      expect([await page.requested(), image.outerHTML]).to.eql([['a', 'a', 'a'], markup]);
    });

    it(`loads a distant ${name} on load()`, async () => {
      const image = await farAway(child('a'));
      const markup = image.outerHTML;
      expect([await image.load(), image.img.complete]).to.eql([true, true]);
      expect(image.outerHTML).to.equal(markup);
    });
  }

  it('loads an image of which only a corner comes into view', async () => {
    const wide = img('a').replace('display: block', 'display: block; width: 9000px');
    const box = await fixture(
      `<div>${FAR_AWAY}<div style="width: 300px; overflow: clip">${wrap(wide)}</div></div>`,
    );
    await settle();
    box.lastChild.scrollIntoView();
    await loaded(box.querySelector('lazy-img'));
  });

  it('never hides or fades an image on the first screen', async () => {
    const image = await fixture(wrap(img('a', 'hold=head')));
    const looks = new Set();
    const look = () => {
      const { clipPath, opacity, visibility } = getComputedStyle(image.img);
      looks.add([clipPath, opacity, visibility, image.img.getAnimations().length].join());
    };
    await until(() => (look(), is('loading')(image)));
    await page.stats('held=1');
    await page.release();
    await until(() => (look(), is('loaded')(image)));
    expect([...looks]).to.eql(['none,1,visible,0']);
  });

  it('leaves an image without loading="lazy" to load at once, wherever it is', async () => {
    const image = await farAway(img('a', 'hold=head', ''));
    await page.stats('held=1');
    await settle();
    expect(is('loading')(image)).to.equal(true);
    await page.release();
    await loaded(image);
    expect(await page.requested()).to.eql(['a']);
  });

  it('takes over an image that has already loaded, or failed', async () => {
    const box = await fixture(`<div>${img('a', '', '')}${img('b', 'fail=1', '')}</div>`);
    await until(() => [...box.children].every(({ complete }) => complete));
    const images = [...box.children].map((child) => {
      const image = box.appendChild(document.createElement('lazy-img'));
      image.append(child);
      return image;
    });
    await page.retryUntil(() => images.every(is('loaded')));
    expect((await page.requested()).sort()).to.eql(['a', 'b', 'b']);
  });

  it('follows a child that arrives late, is replaced and leaves', async () => {
    const image = await fixture(wrap(''));
    for (const name of ['a', 'b']) {
      image.innerHTML = img(name);
      await oneEvent(image, 'lazy-load');
      expect(image.img).to.equal(image.firstChild).and.include({ offsetHeight: 150 });
      expect(getComputedStyle(image).display).to.equal('contents');
    }
    image.replaceChildren();
    image.src = page.image('own');
    await oneEvent(image, 'lazy-load');
    expect(image.img.getRootNode()).to.equal(image.shadowRoot);
    expect(await page.requested()).to.eql(['a', 'b', 'own']);
  });

  it('loads a child that was added just after the tag, on load()', async () => {
    const box = await fixture(`<div>${FAR_AWAY}</div>`);
    const image = box.appendChild(document.createElement('lazy-img'));
    image.innerHTML = img('a');
    expect([await image.load(), image.firstChild.complete]).to.eql([true, true]);
  });

  it('follows a change of src while it is far away, and another once it has loaded', async () => {
    const image = await farAway(img('a'));
    await settle();
    for (const name of ['b', 'c']) {
      image.img.src = page.image(name);
      expect([await image.load(), image.img.complete]).to.eql([true, true]);
    }
    expect(await page.requested()).to.eql(['b', 'c']);
  });

  it('follows a change of src, and of a <source>', async () => {
    const box = await fixture(`<div>${wrap(img('a'))}${wrap(picture('b'))}</div>`);
    for (const [image, selector, name] of [
      [box.firstChild, 'img', 'src'],
      [box.lastChild, 'source', 'srcset'],
    ]) {
      await loaded(image);
      image.querySelector(selector)[name] = page.image(name, 'hold=head');
      await until(() => is('loading')(image));
      await page.stats('held=1');
      await page.release();
      await loaded(image);
      expect(image.img.currentSrc).to.include(`/${name}?`);
    }
  });

  it('works around a link, and in a shadow root', async () => {
    const root = (await fixture('<div></div>')).attachShadow({ mode: 'open' });
    root.innerHTML = wrap(`<a href="#">${img('a')}</a>`);
    await loaded(root.firstChild);
    expect(getComputedStyle(root.firstChild).display).to.equal('contents');
  });

  it('reports an image that keeps failing once, and shows its error slot', async () => {
    const image = await fixture(wrap(`${img('a', 'fail=always')}<b slot="error">No picture</b>`));
    const errors = [];
    image.addEventListener('lazy-error', ({ detail }) => errors.push(detail.error.message));
    expect(image.lastChild.checkVisibility()).to.equal(false);
    await page.retryUntil(() => is('error')(image));
    expect(errors).to.have.length(1);
    expect(errors[0]).to.include('/images/a');
    expect(image.lastChild.checkVisibility()).to.equal(true);
    expect(await page.requested()).to.have.length(4);
  });

  it('gives way to the page’s own fallback', async () => {
    const onError = `loading="lazy" onerror="this.src = '${page.image('spare')}'"`;
    const image = await fixture(wrap(img('a', 'fail=always', onError)));
    await loaded(image);
    await page.clock.advance(10_000);
    expect(await page.requested()).to.eql(['a', 'spare']);
  });

  itHolds('starts nothing in the rows of a flung <infinite-list>', async () => {
    const list = await fixture(`<infinite-list style="height: 300px; overflow: auto"><template>
      <div style="height: 100px"><lazy-img><img loading="lazy" data-attr-src="src" width="90" height="90"></lazy-img></div>
    </template></infinite-list>`);
    list.items = range(0, 5000).map((id) => ({ id, src: page.image(id) }));
    const shows = (id) =>
      [...list.querySelectorAll('lazy-img')].some(
        (image) => is('loaded')(image) && image.img.currentSrc.endsWith(page.image(id)),
      );
    await until(() => shows(0));
    await settle();
    for (let frame = 0; frame < 30; frame++) {
      list.scrollTop += 1000;
      await nextFrame();
    }
    await until(() => shows(300) && shows(302));
    expect((await page.requested()).map(Number).filter((id) => id > 20 && id < 290)).to.eql([]);
  });
});
