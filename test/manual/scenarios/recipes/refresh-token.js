import assert from 'node:assert/strict';
import { it } from 'node:test';
import { withoutStatus } from '../../observe.js';

export default function ({ take, open }) {
  const configure = take('js');
  const js = `${configure}\n${take('js')}\nglobalThis.traffic = traffic;`;

  async function visit(test, { signedIn }) {
    const saved = [];
    let answerSignOut;
    const signOutAnswered = new Promise((resolve) => (answerSignOut = resolve));
    function routes(app) {
      app.post('/auth/refresh', (request, response) =>
        response.status(signedIn ? 200 : 401).json({ token: 'fresh' }),
      );
      app.post('/auth/sign-out', (request, response) => signOutAnswered.then(() => response.end()));
      app.get('/sign-in', (request, response) => response.send('Sign in'));
      app.get('/api/slow', () => {});
      app.post('/api/notes/:id', ({ headers, params }, response) => {
        if (headers.authorization !== 'Bearer fresh') return response.sendStatus(401);
        saved.push(params.id);
        response.sendStatus(201);
      });
    }
    const html = '<button id="sign-out">Sign out</button>';
    return { saved, answerSignOut, ...(await open(test, { html, js, routes })) };
  }

  const LIST = '<infinite-list src="/api/notes"><template><p></p></template></infinite-list>';
  const SETUPS = {
    'a bundle': { html: LIST, js: `import 'sluice-elements';\n${configure}` },
    'a plain script': {
      html: `${LIST}<script>${configure.replace(/^import .*/, 'const { traffic } = Sluice;')}</script>`,
    },
  };

  for (const [name, snippet] of Object.entries(SETUPS))
    it(`gets a token for a list's first page, from ${name}`, async (test) => {
      function routes(app) {
        app.post('/auth/refresh', (request, response) => response.json({ token: 'fresh' }));
        app.get('/api/notes', ({ headers }, response) =>
          response.status(headers.authorization === 'Bearer fresh' ? 200 : 401).json([{ id: 7 }]),
        );
      }
      const { page } = await open(test, { ...snippet, routes });
      await page.waitForSelector('[data-key="7"]');
    });

  it('refreshes once for 50 POSTs, and each is applied once', async (test) => {
    const { page, problems, requests, saved } = await visit(test, { signedIn: true });
    const statuses = await page.evaluate(() => {
      const save = (_, id) => globalThis.traffic.fetch(`/api/notes/${id}`, { method: 'POST' });
      return Promise.all(Array.from({ length: 50 }, save).map(async (sent) => (await sent).status));
    });
    assert.deepEqual(statuses, Array(50).fill(201));
    assert.equal(saved.length, 50);
    assert.equal(requests.filter((request) => request === 'POST /auth/refresh').length, 1);
    assert.deepEqual(withoutStatus(401, problems), []);
  });

  it('goes to the sign-in page when the session has ended', async (test) => {
    const { page, url } = await visit(test, { signedIn: false });
    await Promise.all([
      page.waitForNavigation(),
      page.evaluate('void traffic.fetch("/api/notes/1", { method: "POST" })'),
    ]);
    assert.equal(page.url(), `${url}/sign-in`);
  });

  it('rejects what is outstanding at sign-out, and forgets the token', async (test) => {
    const { page, answerSignOut } = await visit(test, { signedIn: true });
    await page.evaluate(() => localStorage.setItem('token', 'fresh'));
    const outcome = page.evaluate('traffic.fetch("/api/slow").catch((error) => error.name)');
    await page.click('#sign-out');
    assert.equal(await outcome, 'ResetError');
    await Promise.all([page.waitForNavigation(), answerSignOut()]);
    assert.equal(await page.evaluate(() => localStorage.getItem('token')), null);
  });
}
