import { expect } from '@open-wc/testing';
import { RequestCache } from '../../../core/cache/request-cache.ts';
import { observe } from '../../support/observe.js';
import { VirtualClock } from '../../support/virtual-clock.js';
import { bodyOf } from '../../support/virtual-site.js';

describe('RequestCache, asked again while a body arrives', () => {
  let clock, cache, stream, loads;

  /** The first body is written through `stream`. */
  function loader() {
    if (++loads > 1) return new Response(bodyOf('second'));
    return new Response(new ReadableStream({ start: (controller) => (stream = controller) }));
  }

  function finish() {
    stream.enqueue(new TextEncoder().encode('first'));
    stream.close();
  }

  beforeEach(async () => {
    clock = new VirtualClock();
    cache = new RequestCache({ clock });
    loads = 0;
    await cache.load('key', loader);
  });

  it('gives that body once it is in', async () => {
    const late = cache.load('key', loader);
    finish();
    expect([await (await late).text(), loads, clock.timers]).to.eql(['first', 1, 0]);
  });

  it('loads afresh if it turns out to have broken off', async () => {
    const late = cache.load('key', loader);
    stream.error(new TypeError('Cut off'));
    expect(await (await late).text()).to.equal('second');
  });

  it('gives a copy of a slow one without waiting for its end', async () => {
    const late = observe(cache.load('key', loader), clock);
    await clock.advance(250);
    expect(late.state).to.equal('fulfilled');
    finish();
    expect([await late.value.text(), loads]).to.eql(['first', 1]);
  });

  it('rejects at once on an abort', async () => {
    const controller = new AbortController();
    const late = observe(cache.load('key', loader, { signal: controller.signal }), clock);
    controller.abort('gone');
    await clock.advance(0);
    expect(late).to.include({ state: 'rejected', value: 'gone' });
  });
});
