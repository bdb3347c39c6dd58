import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { it } from 'node:test';
import { chooseFile, untilText, withoutStatus } from '../../observe.js';

const CONTENTS = 'x'.repeat(200_000);

export default function ({ take, open }) {
  const [html, js] = [take('html'), take('js')];

  async function startUpload(test, answer) {
    const opened = await open(test, { html, js, routes: (app) => app.post('/api/files', answer) });
    await chooseFile(opened.page, 'notes.txt', CONTENTS);
    await opened.page.click('[name=send]');
    return opened;
  }

  it('fills the bar, and sends the file again after a 429', async (test) => {
    const bodies = [];
    const { page, problems } = await startUpload(test, async (request, response) => {
      bodies.push(await text(request));
      response.sendStatus(bodies.length === 1 ? 429 : 201);
    });
    await untilText(page, 'output', 'Uploaded');
    assert.equal(await page.$eval('progress', ({ value }) => value), 1);
    assert.equal(bodies.length, 2);
    assert.ok(bodies[1].includes(CONTENTS));
    assert.deepEqual(withoutStatus(429, problems), []);
  });

  it('can be cancelled', async (test) => {
    const { page, problems } = await startUpload(test, () => {});
    await page.click('[name=cancel]');
    await untilText(page, 'output', 'Cancelled');
    assert.deepEqual(problems, []);
  });

  it('shows an error status', async (test) => {
    const { page } = await startUpload(test, async (request, response) => {
      await text(request);
      response.sendStatus(413);
    });
    await untilText(page, 'output', 'The server answered 413');
  });
}
