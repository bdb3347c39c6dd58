import { expect, oneEvent } from '@open-wc/testing';
import { settle } from '../../support/virtual-clock.js';
import { record } from '../interaction.js';
import { exercise, markupOf, propertyOf, until, USES } from './tags.js';

const LIBRARY = '/components/index.ts';
const uses = Object.values(USES);
const section = (use) => `<section>${markupOf(use)}</section>`;
const defined = (page) => Promise.all(uses.map(({ tag }) => page.customElements.whenDefined(tag)));

async function loadLibrary(page) {
  page.document.head.append(
    Object.assign(page.document.createElement('script'), { type: 'module', src: LIBRARY }),
  );
  await defined(page);
}

/** Opens `file` in a frame, has `fill` put every use in it, and tests that each one works. */
function describePage(title, file, fill, check = () => {}) {
  describe(title, function () {
    // The page loads every module of the library, one by one.
    this.timeout(90_000);
    const frame = Object.assign(document.createElement('iframe'), { width: 600, height: 400 });
    let prepared;
    before(async () => {
      frame.src = new URL(file, import.meta.url);
      document.body.append(frame);
      await oneEvent(frame, 'load');
      // The line above resumes inside the load event, while WebKit is still finishing the load.
      // Opening the document or adding a script at that point starts a new load within the old one.
      await settle();
      prepared = await fill(frame.contentWindow);
    });
    after(() => frame.remove());

    Object.entries(USES).forEach(([name, use], index) => {
      it(`works for ${name}`, async () => {
        const host = frame.contentDocument.querySelectorAll('body > section > *')[index];
        await exercise(use, host);
        await check({ host, index, prepared, use });
      });
    });
  });
}

describePage(
  'a script that runs after the markup',
  'plain.html',
  async (page) => {
    page.document.body.innerHTML = uses.map(section).join('');
    const hosts = [...page.document.querySelectorAll('section > *')];
    const written = hosts.map((host) => ({
      markup: host.cloneNode(true),
      children: [...host.children],
    }));
    await loadLibrary(page);
    await settle();
    return hosts.map((host, index) => {
      const { markup, children } = written[index];
      // Stamped templates are the one addition that is allowed.
      const now = host.querySelector('template')
        ? children.filter(({ parentNode }) => parentNode === host)
        : [...host.children];
      const outline = (element, within) => [
        element.getAttributeNames(),
        within.map(({ outerHTML }) => outerHTML),
      ];
      return [outline(host, now), outline(markup, [...markup.children])];
    });
  },
  ({ prepared, index }) => expect(prepared[index][0], 'the markup').to.eql(prepared[index][1]),
);

describePage('a script that runs before the markup', 'plain.html', async (page) => {
  page.document.open();
  page.document.write(
    `<!doctype html><script type="module" async src="${LIBRARY}"></script><body>`,
  );
  await defined(page);
  // The parser pauses before each tag, as on a slow network.
  for (const piece of uses.map(section).join('').split(/(?=<)/)) {
    page.document.write(piece);
    await settle();
  }
  page.document.close();
});

describePage(
  'properties that are set before the upgrade',
  'plain.html',
  async (page) => {
    page.document.body.innerHTML = uses.map((use) => section({ ...use, attributes: {} })).join('');
    page.document.querySelectorAll('section > *').forEach((host, index) => {
      for (const [name, value] of Object.entries(uses[index].attributes))
        host[name === 'tabindex' ? 'tabIndex' : propertyOf(name)] = value === '' || value;
    });
    await loadLibrary(page);
  },
  // One left on the instance would hide the element's setter from then on.
  ({ host, use }) => expect(host).not.to.have.any.keys(Object.keys(use.attributes).map(propertyOf)),
);

describePage(
  'a strict Content-Security-Policy with Trusted Types',
  'strict.html',
  async (page) => {
    const { body } = page.document;
    const violations = record(page, 'securitypolicyviolation', (event) => event.effectiveDirective);
    // Proof that the policy is in force.
    if (page.trustedTypes) expect(() => (body.innerHTML = '<p>')).to.throw();
    body.setAttribute('style', 'color: red');
    await until(() => violations.some((directive) => directive.startsWith('style-src')));
    violations.length = 0;

    const outside = Object.assign(document.createElement('template'), {
      innerHTML: uses.map(section).join(''),
    });
    await defined(page);
    body.append(page.document.importNode(outside.content, true));
    return violations;
  },
  async ({ prepared: violations }) => {
    await settle();
    expect(violations.splice(0)).to.eql([]);
  },
);
