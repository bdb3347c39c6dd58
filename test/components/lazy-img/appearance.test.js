import { expect, fixture, oneEvent } from '@open-wc/testing';
import { emulateMedia } from '@web/test-runner-commands';
import '../../../components/lazy-img/index.ts';
import { itExcept } from '../../support/engine.js';
import { is, repeat, settle, until, useLazyPage } from '../lazy-page.js';

const boxOf = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
};
const backdropOf = ({ img }) => getComputedStyle(img.parentElement ?? img);

describe('<lazy-img> appearance', () => {
  const page = useLazyPage();

  it('shifts nothing as twenty 800×600 images load', async () => {
    const image = (at) =>
      `<lazy-img src="${page.image(at, 'width=800&height=600')}" width="800" height="600" alt="Lake ${at}"></lazy-img><p>Text</p>`;
    const { children } = await fixture(`<div>${repeat(20, image)}</div>`);
    const before = [...children].map(boxOf);
    await page.loadAll();
    expect([...children].filter(is('loaded'))).to.have.length(20);
    expect([...children].map(boxOf)).to.eql(before);
  });

  it('stays lazy without a size, and takes its natural one', async () => {
    const image = (at) => `<lazy-img src="${page.image(at)}"></lazy-img>`;
    const { children } = await fixture(`<div>${repeat(200, image)}</div>`);
    await until(() => is('loaded')(children[0]));
    await settle();
    expect(boxOf(children[0]).slice(2)).to.eql([400, 300]);
    expect((await page.stats()).requests).to.be.below(30);
  });

  it('reserves the shape of the <source> that applies', async () => {
    const image = await fixture(`<lazy-img width="200" height="100">
      <source media="(max-width: 1px)" srcset="${page.image('a')}" width="10" height="10">
      <source srcset="${page.image('b', 'hold=head')}" width="90" height="160"></lazy-img>`);
    expect(boxOf(image).slice(2)).to.eql([90, 160]);
  });

  it('hands object-fit, object-position and border-radius to the image', async () => {
    const style = 'object-fit: cover; object-position: 10% 20%; border-radius: 8px';
    const { img } = await fixture(`<lazy-img style="${style}"></lazy-img>`);
    const { objectFit, objectPosition, borderRadius } = getComputedStyle(img);
    expect([objectFit, objectPosition, borderRadius]).to.eql(['cover', '10% 20%', '8px']);
  });

  it('shows a colour until the image has faded in', async () => {
    const image = await fixture(
      `<lazy-img src="${page.image('a', 'hold=head')}" placeholder=" #F00 " style="--lazy-fade: 1000s"></lazy-img>`,
    );
    expect(backdropOf(image).backgroundColor).to.equal('rgb(255, 0, 0)');
    await page.stats('held=1');
    expect(getComputedStyle(image.img).opacity).to.equal('0');
    await page.release();
    await until(() => is('loaded')(image));
    expect(backdropOf(image).backgroundColor).to.equal('rgb(255, 0, 0)');
    expect(image.img.getAnimations()).to.have.length(1);
    for (const animation of image.shadowRoot.getAnimations()) animation.finish();
    expect(backdropOf(image).backgroundColor).to.equal('rgba(0, 0, 0, 0)');
    expect(getComputedStyle(image.img).opacity).to.equal('1');
  });

  it('fetches a placeholder image only with the image itself', async () => {
    const image = await fixture(
      `<lazy-img src="${page.image('a', 'hold=head')}" placeholder="${page.image('tiny')}" style="margin-top: 9000px"></lazy-img>`,
    );
    await settle();
    expect(await page.requested()).to.eql([]);
    image.scrollIntoView();
    await page.stats('requests=2');
    expect(await page.requested()).to.have.members(['a', 'tiny']);
  });

  it('keeps a placeholder URL whole, whatever it holds', async () => {
    const image = await fixture('<lazy-img></lazy-img>');
    image.placeholder = `data:image/svg+xml,<svg a="'"/>"), url("${page.image('other')}`;
    await settle();
    expect(backdropOf(image).backgroundImage).to.match(/^url\("data:/);
    expect(await page.requested()).to.eql([]);
  });

  const noEmulation = 'the runner cannot emulate media features';
  itExcept({ firefox: noEmulation, webkit: noEmulation })(
    'does not fade under reduced motion',
    async () => {
      await emulateMedia({ reducedMotion: 'reduce' });
      const image = await fixture(
        `<lazy-img src="${page.image('a')}" style="--lazy-fade: 1000s"></lazy-img>`,
      );
      await oneEvent(image, 'lazy-load');
      const { opacity } = getComputedStyle(image.img);
      await emulateMedia({ reducedMotion: 'no-preference' });
      expect(opacity).to.equal('1');
    },
  );
});
