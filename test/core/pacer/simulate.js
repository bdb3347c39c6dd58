import { Pacer } from '../../../core/pacer/pacer.ts';
import { backoff } from '../../../core/retry/backoff.ts';
import { range } from '../../support/observe.js';
import { seeded } from '../../support/seeded.js';
import { VirtualClock } from '../../support/virtual-clock.js';
import { simulatedServer } from './simulated-server.js';

const RETRIES = 3;
const AN_HOUR = 3_600_000;

/**
 * Sends a burst through a pacer to a `simulatedServer`. The line here is the least that a pacer
 * needs, with no promises, so that hundreds of bursts take seconds. `limiter` and `fault` are
 * made afresh from the seeded random source. `time` is that of the last success. Where the
 * browser `namesProtocol`, the pacer hears of HTTP/1.1 with the first answer.
 */
export function simulate(
  { count = 600, repeatable = true, namesProtocol = true, limiter, fault, ...server },
  seed = 1,
) {
  const clock = new VirtualClock();
  const random = seeded(seed);
  clock.epoch += Math.floor(random() * 1000);
  const send = simulatedServer(clock, random, {
    ...server,
    limiter: limiter?.(),
    fault: fault?.(random),
  });
  const pacer = new Pacer(clock);
  const line = range(count).map((place) => ({ place, url: `/${place}`, failures: 0 }));
  const result = { pacer, completed: 0, wasted: 0, time: 0, sends: [] };
  let stopTimer;

  function rejoin(request) {
    request.triedAt = result.sends.length;
    const behind = line.findIndex(({ place }) => place > request.place);
    line.splice(behind < 0 ? line.length : behind, 0, request);
    advance();
  }

  function settle(request, flight, answer) {
    const { outcome, excused, rest = 0 } = pacer.answered(clock.now(), flight, answer);
    pacer.finished(clock.now(), flight);
    if (outcome === 'ok') {
      pacer.http1 = namesProtocol && 'connections' in server;
      result.completed++;
      result.time = clock.now();
    } else {
      result.wasted++;
      if (repeatable && (excused || ++request.failures <= RETRIES)) {
        const pause = excused ? rest : backoff(request.failures, random);
        if (pause) clock.after(pause, () => rejoin(request));
        else rejoin(request);
      }
    }
    advance();
  }

  function leastRecentlyTried() {
    const times = line.map(({ triedAt = 0 }) => triedAt);
    return times.indexOf(Math.min(...times));
  }

  function advance() {
    stopTimer?.();
    while (line.length) {
      const candidate = { url: line[0].url, repeatable, waiting: line.length };
      const delay = pacer.delay(clock.now(), candidate);
      // Real timers are up to a couple of milliseconds late.
      if (delay) return void (stopTimer = clock.after(Math.ceil(delay) + random(), advance));
      const [request] = line.splice(pacer.inDoubt ? leastRecentlyTried() : 0, 1);
      const flight = pacer.sent(clock.now(), { ...candidate, url: request.url });
      result.sends.push(flight);
      send(request.url, (answer) => settle(request, flight, answer));
    }
  }

  advance();
  clock.advanceSync(AN_HOUR);
  return result;
}
