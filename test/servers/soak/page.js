import { after, loads, posts, timers } from './probes.js';
import { Features, SPARSE_LIST } from './features.js';
import { traffic } from '../../../components/index.ts';
import { range, watchedController } from '../../support/observe.js';
import { seeded } from '../../support/seeded.js';

const CALLERS = 60;
const DOCUMENTS = 30;
const FEATURE_SHARE = 0.2;
const STATED = { concurrency: 4, limit: 20, interval: 100 };
const EXPECTED_ERRORS =
  /^(Abort|Timeout|Reset|Outage|RetryLater)Error|^TypeError: (Failed to fetch|network error)/;

const MARKUP = [
  SPARSE_LIST,
  (origin, id) => `<debounced-input for="list-${id}" name="q" value="${id}"></debounced-input>
    <infinite-list id="list-${id}" src="${origin}/rows?page={page}" style="height: 99px; overflow: auto">
      <template><p><b data-text="id"></b>
        <lazy-img data-attr-src="${origin}/{id}.svg" alt="" width="40" height="30"></lazy-img>
      </p></template>
    </infinite-list>`,
  (origin, id) =>
    `<lazy-content src="${origin}/tile/${id}"><template><b data-text="url"></b></template></lazy-content>`,
  (origin) => `<lazy-img><img src="${origin}/hero.svg" alt="" loading="lazy"></lazy-img>`,
  (origin) => `<lazy-video poster="${origin}/poster.svg" width="40" height="30"></lazy-video>`,
  (origin) => `<traffic-policy match="${origin}/doc" ttl="1s"></traffic-policy>`,
  () =>
    '<throttled-scroll target="window"></throttled-scroll><throttled-button>Go</throttled-button>',
  () => '<traffic-monitor></traffic-monitor>',
];

const pageLife = watchedController();
let serial = 0;
/** Every element that has been removed. */
let removed = [];

function remove(element) {
  removed.push(new WeakRef(element));
  element.remove();
}

/** Makes `count` mixed requests while elements come and go. Gives what broke a promise of ours. */
export async function soak(origins, count, seed) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const [limited] = origins;
  const undo = [
    traffic.configure({ timeout: 400 }),
    traffic.configure({
      match: limited,
      concurrency: STATED.concurrency,
      rate: `${STATED.limit}/${STATED.interval}ms`,
    }),
  ];
  const violations = [];
  const outcomes = {};
  const features = new Features(origins, random, violations);
  /** The latest version of each document whose write has been answered. */
  const written = new Map();

  async function request() {
    const origin = pick(origins);
    const method = pick(['PUT', 'POST', ...Array(10).fill('GET')]);
    const path = method === 'POST' ? `/orders/${++serial}` : `/doc/${pick(range(DOCUMENTS))}`;
    const url = origin + path;
    const user = pick(['one', 'two']);
    const body = method === 'GET' ? undefined : String(++serial);
    const least = written.get(url) ?? 0;
    let { signal } = pageLife;
    if (random() < 0.05) {
      const controller = new AbortController();
      void after(random() * 100).then(() => controller.abort());
      signal = controller.signal;
    }
    const headers = { authorization: user };
    const init = {
      method,
      body,
      headers,
      signal,
      ttl: pick([0, 5000]),
      priority: pick([-1, 0, 1]),
    };

    const response = await traffic.fetch(url, init);
    if (!response.ok) return response.status;
    if (method === 'PUT') written.set(url, Math.max(written.get(url) ?? 0, Number(body)));
    if (random() < 0.05) return 'unread';
    const answer = await response.json();
    const own =
      answer.method === method &&
      answer.url === path &&
      answer.user === user &&
      answer.body === (body ?? '');
    if (!own || response.url !== url)
      violations.push(`${method} ${url} got ${JSON.stringify(answer)}`);
    if (answer.version < least)
      violations.push(`${url} gave ${answer.version} after ${least} was written`);
    return 'ok';
  }

  function insert(markup) {
    document.body.insertAdjacentHTML('afterbegin', markup(pick(origins), ++serial));
  }

  function disturb() {
    const { body } = document;
    if (random() < 0.002) traffic.reset();
    if (random() > 0.02) return;
    if (body.children.length > MARKUP.length) remove(pick(body.children));
    else insert(pick(MARKUP));
    body.querySelector('infinite-list')?.scrollBy(0, 400);
    features.jumpInSparseList();
  }

  // Some tags add a listener to the page at their first use, which must not be left to chance.
  MARKUP.forEach(insert);
  let left = count;
  async function caller() {
    while (left-- > 0) {
      disturb();
      const outcome = await (random() < FEATURE_SHARE ? features.request() : request()).catch(
        (error) => {
          if (!EXPECTED_ERRORS.test(String(error))) violations.push(`rejected with ${error}`);
          return error.name;
        },
      );
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    }
  }
  await Promise.all(range(CALLERS).map(caller));

  await features.end();
  [...document.body.children].forEach(remove);
  traffic.reset();
  undo.forEach((each) => each());
  const { times, peak } = loads.get(limited);
  if (peak > STATED.concurrency) violations.push(`${peak} were in flight at once`);
  if (times.slice(STATED.limit).some((time, index) => time - times[index] < STATED.interval)) {
    violations.push('the stated rate was exceeded');
  }
  for (const [url, sends] of posts) if (sends > 1) violations.push(`${url} was repeated`);
  loads.clear();
  posts.clear();
  return { violations, outcomes, exercised: features.exercised, stats: traffic.stats };
}

/** What the library still holds. All of it should come to nothing. */
export function held() {
  const { waiting, running } = traffic.stats;
  return { waiting, running, timers: timers.size, listeners: pageLife.listeners };
}

/** The tags of the removed elements that the garbage collector has not taken. */
export function survivors() {
  removed = removed.filter((element) => element.deref());
  return removed.map((element) => element.deref().localName);
}
