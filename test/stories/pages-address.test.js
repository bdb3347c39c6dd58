// <infinite-pages> on sites that differ from the shop, where it takes real navigations or headers.
import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { useSite } from './use-site.js';

const { url, serve, newPage } = useSite();

const SCRIPT = '<script type="module" src="/components/infinite-pages/index.ts"></script>';

/** A page of ten tall posts. `root` is its relative path to the blog. */
function blogPage(number, { root = '', next, head = '' }) {
  const posts = Array.from({ length: 10 }, (_, index) => {
    const name = `${number}-${index}`;
    return `<article id="post-${name}" style="height: 300px"><a href="${root}posts/${name}">Post</a></article>`;
  });
  return `<!doctype html><title>Page ${number}</title>${head}${SCRIPT}
    <nav><a href="${root}about">About</a> <a href="#end">To the end</a></nav>
    <infinite-pages item-selector="article" sync-url>
      ${posts.join('')}${next ? `<a rel="next" href="${next}">Older</a>` : ''}
    </infinite-pages>
    <footer id="end"></footer>`;
}

serve('/blog/', blogPage(1, { next: 'page/2/' }));
serve('/blog/page/2/', blogPage(2, { root: '../../', next: '../3/' }));
serve('/blog/page/3/', blogPage(3, { root: '../../', next: '../4/' }));
serve('/blog/page/4/', blogPage(4, { root: '../../' }));

serve('/based/', blogPage(1, { head: '<base href="../blog/">', next: '../based/page/2/' }));
serve('/based/page/2/', blogPage(2, { head: '<base href="../../../blog/">' }));

const CURSORS = [undefined, 'kx', 'ab', 'zq'];
serve('/feed', (context) => {
  const index = CURSORS.indexOf(context.query.after);
  const next = CURSORS[index + 1] && `?after=${CURSORS[index + 1]}`;
  context.body = blogPage(index + 1, { next });
});

/** Scrolls a post to the top, loading pages on the way, and waits for the address of its page. */
function goToPost(page, name) {
  return page.waitForFunction(
    (name) => {
      const post = document.getElementById(`post-${name}`);
      if (post) post.scrollIntoView();
      else scrollBy(0, 500);
      return post && document.title === `Page ${name[0]}`;
    },
    {},
    name,
  );
}

const pathsOf = (page, selector) =>
  page.$$eval(selector, (links) => links.map(({ pathname }) => pathname));

async function loadEarlier(page, firstPost) {
  const button = await page.waitForSelector('infinite-pages >>> [part~=more] button:not([hidden])');
  await button.click();
  await page.waitForSelector(`#post-${firstPost}`);
}

describe('<infinite-pages sync-url>', () => {
  for (const start of ['/blog/', '/based/']) {
    it(`keeps relative links right as the address leaves ${start} and comes back`, async (test) => {
      const page = await newPage(test);
      await page.goto(url + start);
      const entries = await page.evaluate(() => {
        history.replaceState({ router: 'own' }, '');
        return history.length;
      });
      for (const [post, path] of [
        ['2-2', `${start}page/2/`],
        ['1-2', start],
      ]) {
        await goToPost(page, post);
        assert.equal(await page.evaluate(() => location.pathname), path);
        assert.deepEqual(await pathsOf(page, 'nav a:first-child, #post-1-0 a, #post-2-0 a'), [
          '/blog/about',
          '/blog/posts/1-0',
          '/blog/posts/2-0',
        ]);
      }
      assert.deepEqual(await page.evaluate(() => [history.length, history.state.router]), [
        entries,
        'own',
      ]);
    });
  }

  it('comes Back from a link within the page', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}/blog/`);
    await goToPost(page, '2-2');
    await page.$eval('[href="#end"]', (link) => link.click());
    await page.waitForFunction(() => location.hash === '#end' || document.title === 'Page 3');
    await page.evaluate(() => history.back());
    await page.waitForFunction(
      () => Math.abs(document.getElementById('post-2-2').getBoundingClientRect().top) < 1,
    );
  });

  it('returns to the same post after a reload, below the button for earlier pages', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}/blog/`);
    await goToPost(page, '2-4');
    await page.waitForFunction(() => history.state.sluicePages.index >= 3);
    await page.reload();
    await page.waitForFunction(
      () => Math.abs(document.getElementById('post-2-4').getBoundingClientRect().top) < 1,
    );
  });

  it('counts back from a shared link that has no link to earlier pages', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}/blog/page/3/`);
    await loadEarlier(page, '2-0');
    await loadEarlier(page, '1-0');
    assert.deepEqual(await pathsOf(page, '#post-1-0 a'), ['/blog/posts/1-0']);
  });

  it('remembers the way back among cursors after a reload', async (test) => {
    const page = await newPage(test);
    await page.goto(`${url}/feed`);
    await goToPost(page, '3-4');
    await page.reload();
    await page.waitForFunction(() => scrollY > 0);
    assert.match(page.url(), /after=ab$/);
    await loadEarlier(page, '2-0');
    await loadEarlier(page, '1-0');
  });
});

describe('<infinite-pages> under Trusted Types', () => {
  async function open(test, names, expected) {
    serve('/strict', (context) => {
      context.set(
        'Content-Security-Policy',
        `require-trusted-types-for 'script'; trusted-types ${names}`,
      );
      context.body = blogPage(1, { next: '/blog/page/2/' });
    });
    const page = await newPage(test, { expected });
    await page.goto(`${url}/strict`);
    return page;
  }

  it('works with its one policy allowed', async (test) => {
    await goToPost(await open(test, 'sluice'), '3-0');
  });

  it('names the policy that it lacks', async (test) => {
    const page = await open(test, "'none'", /TrustedHTML|TrustedTypePolicy/);
    await page.$eval('[rel=next]', (link) => link.scrollIntoView());
    const message = await page.waitForSelector('infinite-pages >>> [part=error-message]');
    assert.match(
      await message.evaluate(({ textContent }) => textContent),
      /add sluice to trusted-types/,
    );
  });
});
