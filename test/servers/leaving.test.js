import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { BOTH_CLIENTS, gets, numbersIn, posts, times, useVisits } from './lanes/visit.js';

/** About a quarter of a second on an idle machine. */
const ROUND_TRIPS_BEFORE_LEAVING = 10;

describe('a reader who follows a link', { timeout: 5 * 60_000 }, () => {
  const visit = useVisits();

  /** Makes the calls, of which none is answered, and leaves. Gives what arrived at `path`. */
  async function sendAndLeave(test, client, calls, path) {
    const { tab, send, seen, untilSeen, roundTrips, promptly } = await visit(test, {
      client,
      hold: () => true,
    });
    send(calls);
    await roundTrips(ROUND_TRIPS_BEFORE_LEAVING);
    await Promise.all([tab.waitForNavigation(), tab.evaluate(() => location.assign('/next'))]);
    await promptly(untilSeen(path, calls.filter(([url]) => url === path).length));
    // A request that was sent twice gets the time to arrive twice.
    await roundTrips(5);
    return seen(path);
  }

  it('is asked first if more writes wait than can outlive the page, and may stay', async (test) => {
    const { tab, send, roundTrips } = await visit(test, { hold: () => true });
    send(posts('/api/likes', 400));
    await roundTrips(ROUND_TRIPS_BEFORE_LEAVING);
    const asked = new Promise((resolve) => tab.once('dialog', resolve));
    const leaving = tab.evaluate(() => location.assign('/next'));
    const dialog = await asked;
    await dialog.dismiss();
    await leaving;
    assert.equal(dialog.type(), 'beforeunload');
    assert.doesNotMatch(tab.url(), /next/);
  });

  for (const client of [
    ...BOTH_CLIENTS,
    'traffic.fetch with Request objects',
    'fetch after traffic.install()',
  ]) {
    describe(`with ${client}`, () => {
      it('loses no keepalive POST that came after 60 GETs', async (test) => {
        const calls = [...gets('/api/items', 60), ...posts('/api/beacon', 1, { keepalive: true })];
        const arrivals = await sendAndLeave(test, client, calls, '/api/beacon');
        assert.deepEqual(numbersIn(arrivals), [0]);
      });

      it('loses none of 40 POSTs, and repeats none', async (test) => {
        const arrivals = await sendAndLeave(test, client, posts('/api/likes', 40), '/api/likes');
        assert.deepEqual(numbersIn(arrivals), times(40, Number));
      });
    });
  }
});
