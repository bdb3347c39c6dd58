import { expect, nextFrame } from '@open-wc/testing';
import '../../../components/index.ts';
import { itExcept } from '../../support/engine.js';
import { settle } from '../../support/virtual-clock.js';
import { markupOf, USES } from './tags.js';

const MANY = 10_000;

/** These tags each cost as much as dozens of the others, so 10,000 would take minutes. */
const FEWER = {
  'infinite-list': 1000,
  'infinite-pages': 1000,
  'lazy-video': 1000,
  'traffic-monitor': 1000,
};

/** Lighter children, where the browser's own work on the usual ones would be most of the cost. */
const CHILDREN = {
  'debounced-input, wrapping': '<input name="q">',
  'throttled-scroll': 'Text',
};

/** Ten times the elements cost 10 times as much if growth is linear, and 100 if it is quadratic. */
const MOST_GROWTH = 35;

/** A busy machine can slow one measurement, but quadratic growth shows in every one. */
const TRIES = 3;

/** Markup by index, for the ways in which a tag depends on the rest of the page. */
const SURROUNDINGS = {
  'debounced-input, bare, with a label': (index) =>
    `<label for="f${index}">Name</label><debounced-input id="f${index}"></debounced-input>`,
  'debounced-input, wrapping, with a label': (index) =>
    `<label for="f${index}">Name</label><debounced-input id="f${index}"><input></debounced-input>`,
  'throttled-button, disabled': () => '<throttled-button disabled>Pay</throttled-button>',
};

/** Milliseconds to insert `count` elements, show them for two frames and remove them. */
async function costOf(markup, count) {
  const page = document.createElement('div');
  // Far below the fold, the elements are laid out but the lazy ones do not load.
  page.style.marginTop = '1000vh';
  document.body.append(page);
  const html = Array.from({ length: count }, (_, index) => markup(index)).join('');
  await nextFrame();
  const start = performance.now();
  page.innerHTML = html;
  await nextFrame();
  await nextFrame();
  page.remove();
  await settle();
  return performance.now() - start;
}

const SAME_SCRIPT = 'the script is the same in every engine, and the test is long';

describe('the cost of ten times as many elements', function () {
  this.timeout(180_000);
  const cases = [
    ...Object.entries(USES).map(([title, use]) => {
      const markup = markupOf({ ...use, children: CHILDREN[title] ?? use.children });
      return [title, () => markup, FEWER[use.tag]];
    }),
    ...Object.entries(SURROUNDINGS),
  ];

  for (const [title, markup, many = MANY] of cases) {
    itExcept({ firefox: SAME_SCRIPT, webkit: SAME_SCRIPT })(
      `grows linearly for ${title}, up to ${many}`,
      async () => {
        let growth = Infinity;
        for (let tries = 0; tries < TRIES && growth > MOST_GROWTH; tries++) {
          const few = await costOf(markup, many / 10);
          growth = (await costOf(markup, many)) / few;
        }
        expect(growth).to.be.at.most(MOST_GROWTH);
      },
    );
  }
});
