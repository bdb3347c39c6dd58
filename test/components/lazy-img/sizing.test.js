import { expect, fixture, oneEvent } from '@open-wc/testing';
import '../../../components/lazy-img/index.ts';
import '../../../components/lazy-video/index.ts';
import { engine, itExcept } from '../../support/engine.js';
import { settle, useLazyPage } from '../lazy-page.js';

/** The file is 300 × 600, so the first pair has its shape and the second does not. */
const ATTRIBUTES = [
  'width="100" height="200"',
  'width="120" height="90"',
  'width="120"',
  'height="90"',
  '',
];

/** The CSS of a parent that is 500 px wide, and of the image in it. */
const LAYOUTS = [
  ['', ''],
  ['width: 80px', ''],
  ['', 'width: 100%'],
  ['', 'width: auto'],
  ['', 'height: 60px'],
  ['', 'width: 50px; height: 50px'],
  ['', 'width: auto; height: 60px'],
  ['', 'width: auto; height: 60px; aspect-ratio: 4 / 3'],
  ['', 'width: auto; max-height: 60px'],
  ['', 'max-height: 60px'],
  ['', 'max-width: 40px'],
  ['', 'min-width: 400px'],
  ['', 'width: 100%; min-height: 1500px'],
  ['', 'aspect-ratio: 1'],
  ['', 'padding: 10px; border: 2px solid'],
  ['', 'padding: 10px; box-sizing: border-box; width: 100%'],
  ['', 'float: right'],
  ['', 'display: block; margin: auto'],
  ['', 'display: block; width: 100%; aspect-ratio: 1'],
  ['', 'width: 100%; max-height: 50px'],
  ['height: 70px', 'max-height: 100%'],
  ['height: 70px', 'width: 100%; height: 100%'],
  ['height: 70px', 'position: absolute; inset: 0'],
  ['height: 70px', 'position: absolute; inset: 0; width: 100%; height: 100%'],
  ['display: flex; align-items: start', 'flex: 1'],
  ['display: flex; height: 700px; align-items: center', ''],
  ['display: flex; height: 700px', ''],
  ['display: flex; width: 80px; align-items: start', ''],
  ['display: flex; flex-direction: column', ''],
  ['display: grid; grid-template-columns: repeat(8, 1fr)', 'width: 100%'],
  ['display: grid; height: 700px', ''],
  ['width: auto', ''],
];

function boxOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].map(Math.round).join(' ');
}

const differences = (actual, expected) =>
  actual.flatMap((line, at) => (line === expected[at] ? [] : `${line}, not ${expected[at]}`));

/** Only a replaced element can both keep its own size as a block and be stretched as a flex item. */
const isStretched = ([outer]) => outer.includes('flex') && !outer.includes('align-items');

/** WebKit does not pass a height through the ratio to a `fit-content` width. */
const differsInWebKit = ([, inner]) =>
  engine === 'webkit' && /^(height|max-height|aspect-ratio)/.test(inner);

describe('<lazy-img src> beside an <img> with max-width: 100% and height: auto', () => {
  const page = useLazyPage();

  for (const attributes of ATTRIBUTES) {
    it(`has the same box in every layout with ${attributes || 'no size'}`, async () => {
      const layouts = LAYOUTS.filter(
        (each) => attributes.includes('width') || !(isStretched(each) || differsInWebKit(each)),
      );
      const common = `src="${page.image('a', 'width=300&height=600&maxAge=60')}" ${attributes} alt="A long text about a lake"`;
      const render = async (markup) => {
        const each = ([outer, inner]) =>
          `<div style="position: absolute; top: 0; width: 500px; ${outer}">${markup(inner)}</div>`;
        return [...(await fixture(`<div>${layouts.map(each).join('')}</div>`)).children];
      };
      const measure = (parents) =>
        parents.map(
          (parent, at) =>
            `${layouts[at].join(' > ')}: ${boxOf(parent.firstChild)} in ${boxOf(parent)}`,
        );

      const ours = await render((style) => `<lazy-img ${common} style="${style}"></lazy-img>`);
      const before = measure(ours);
      const native = await render(
        (style) => `<img ${common} style="max-width: 100%; height: auto; ${style}">`,
      );
      await Promise.all(native.map(({ firstChild }) => firstChild.decode()));
      const loaded = await Promise.all(ours.map(({ firstChild }) => firstChild.load()));
      expect(loaded).not.to.include(false);

      expect(differences(measure(ours), measure(native)).join('\n')).to.equal('');
      if (attributes !== ATTRIBUTES[0]) return;
      // With the right attributes nothing moves, unless the CSS asks for the file's own width.
      const moved = differences(before, measure(native));
      expect(moved.filter((line) => !line.includes('> width: auto: '))).to.eql([]);
    });
  }

  it('keeps its height when it has padding and is laid out again', async () => {
    const image = await fixture(
      `<lazy-img src="${page.image('a', 'width=300&height=600')}" width="100" height="200" style="padding: 10px"></lazy-img>`,
    );
    await image.load();
    for (const alt of ['A lake', 'A hill']) {
      image.alt = alt;
      await settle();
      expect([image.offsetHeight, image.img.offsetHeight]).to.eql([220, 200]);
    }
  });
});

describe('sluice.css, before the tags are defined', () => {
  const NO_ATTR = 'CSS cannot read a number from an attribute';
  const itReadsSizes = itExcept({ firefox: NO_ATTR, webkit: NO_ATTR });
  const inEachLayout = (markup) =>
    LAYOUTS.map(
      ([outer, inner]) =>
        `<div style="position: absolute; top: 0; left: 0; width: 500px; ${outer}">${markup(inner)}</div>`,
    ).join('');
  const measure = (root, selector) =>
    [...root.querySelectorAll(selector)].map(
      (each, at) => `${LAYOUTS[at].join(' > ')}: ${boxOf(each)} in ${boxOf(each.closest('div'))}`,
    );

  /** A document of the page's size that has the stylesheet, but no script. */
  async function withoutScript(markup) {
    const frame = await fixture('<iframe style="width: 100vw; height: 100vh; border: 0"></iframe>');
    const url = new URL('../../../components/sluice.css', import.meta.url);
    frame.srcdoc = `<!doctype html><link rel="stylesheet" href="${url}">${markup}`;
    do await oneEvent(frame, 'load');
    while (!frame.contentDocument.styleSheets.length);
    return frame.contentDocument;
  }

  for (const tag of ['lazy-img', 'lazy-video']) {
    for (const attributes of ATTRIBUTES) {
      const test = attributes.includes('width') ? itReadsSizes : it;
      test(`gives <${tag}> with ${attributes || 'no size'} its later box`, async () => {
        const markup = inEachLayout((style) => `<${tag} ${attributes} style="${style}"></${tag}>`);
        const defined = measure(await fixture(`<div>${markup}</div>`), tag);
        const before = measure(await withoutScript(markup), tag);
        expect(differences(before, defined).join('\n')).to.equal('');
      });
    }
  }

  it('lays a wrapped image out as if it had no wrapper', async () => {
    const img = (style) =>
      `<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>" width="120" height="90" style="${style}">`;
    const plain = measure(await withoutScript(inEachLayout(img)), 'img');
    const markup = inEachLayout((style) => `<lazy-img>${img(style)}</lazy-img>`);
    expect(measure(await withoutScript(markup), 'img')).to.eql(plain);
  });
});
