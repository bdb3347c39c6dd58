import { batch, bulk, traffic } from '../../../components/index.ts';
import { nameOf, range } from '../../support/observe.js';
import { after, posts } from './probes.js';

const JOB_ITEMS = 20;

export const SPARSE_LIST = (origin) =>
  `<infinite-list sparse src="${origin}/rows?page={page}" style="height: 99px; overflow: auto">
    <template><p data-text="id"></p></template>
  </infinite-list>`;

let serial = 0;

/** The soak's use of routes, batches, bulk jobs, renewals and sparse lists. */
export class Features {
  /** How often each has been seen to work. */
  exercised = { routes: 0, people: 0, jobItems: 0, renewals: 0, sparseRows: 0 };
  #origins;
  #random;
  #violations;
  #undo;
  #jobs = [];

  constructor(origins, random, violations) {
    this.#origins = origins;
    this.#random = random;
    this.#violations = violations;
    this.#undo = origins.flatMap((origin) => [
      batch(`${origin}/people/{id}`, `${origin}/people?ids={ids}`, { onError() {} }),
      this.#signIn(origin),
    ]);
  }

  /** Makes one request, and gives its outcome. */
  request() {
    const origin = this.#pick(this.#origins);
    if (this.#random() < 0.01) this.#jobs.push(this.#runJob(origin));
    if (this.#random() < 0.03) return this.#askDeadRoute(origin);
    return this.#pick([this.#askNamedRoute, this.#lookUp, this.#postPrivately]).call(this, origin);
  }

  /** Checks the rows of each sparse list, and then takes it somewhere else. */
  jumpInSparseList() {
    for (const list of document.querySelectorAll('[sparse]')) {
      for (const { index, item } of list.entries.filter((entry) => entry.item)) {
        if (item.id === index) this.exercised.sparseRows++;
        else this.#violations.push(`row ${index} of a sparse list is item ${item.id}`);
      }
      list.scrollTop = this.#random() * list.scrollHeight;
    }
  }

  async end() {
    await Promise.all(this.#jobs);
    for (const undo of this.#undo) undo();
  }

  #pick(choices) {
    return choices[Math.floor(this.#random() * choices.length)];
  }

  #signIn(origin) {
    let token = 'none';
    let renewing = false;
    return traffic.configure({
      match: `${origin}/private`,
      headers: () => ({ authorization: token }),
      renew: async () => {
        if (renewing) this.#violations.push('two renewals ran at once');
        renewing = true;
        try {
          token = await (await traffic.fetch(`${origin}/renew`)).json();
          this.exercised.renewals++;
        } finally {
          renewing = false;
        }
      },
    });
  }

  /** Gives the response's status, or checks its body and gives `ok`. */
  async #check(request, isRight) {
    const response = await request;
    if (!response.ok) return response.status;
    const answer = await response.json();
    if (!isRight(answer)) this.#violations.push(`${response.url} got ${JSON.stringify(answer)}`);
    return 'ok';
  }

  #askNamedRoute(origin) {
    const path = `/users/${nameOf(++serial)}/${this.#pick(['posts', 'likes'])}`;
    return this.#check(
      traffic.fetch(origin + path),
      ({ url }) => url === path && ++this.exercised.routes,
    );
  }

  async #askDeadRoute(origin) {
    const controller = new AbortController();
    void after(500).then(() => controller.abort());
    return (await traffic.fetch(`${origin}/down/${++serial}`, { signal: controller.signal }))
      .status;
  }

  /** Looks up several people at once, as two users, whose answers must never be mixed. */
  async #lookUp(origin) {
    const lookUps = range(6).map(() => {
      const [id, user] = [String(this.#pick(range(40))), this.#pick(['one', 'two'])];
      return this.#check(
        traffic.fetch(`${origin}/people/${id}`, { headers: { authorization: user } }),
        (person) => person.id === id && person.user === user && ++this.exercised.people,
      );
    });
    await Promise.allSettled(lookUps);
    return (await Promise.all(lookUps))[0];
  }

  #postPrivately(origin) {
    const path = `/private/${++serial}`;
    return this.#check(traffic.fetch(origin + path, { method: 'POST' }), ({ url }) => url === path);
  }

  async #runJob(origin) {
    const urls = range(JOB_ITEMS).map(() => `${origin}/imports/${++serial}`);
    const job = bulk(urls, (url, { fetch }) => fetch(url, { method: 'POST' }));
    await after(this.#random() * 200);
    job.pause();
    await after(this.#random() * 50);
    job[this.#pick(['resume', 'resume', 'cancel'])]();
    const results = await job.done;
    if (results.length !== JOB_ITEMS) this.#violations.push(`a job gave ${results.length} results`);
    for (const { item, status } of results) {
      const wasSent = posts.get(item) > 0;
      if (status === 'ok') this.exercised.jobItems++;
      if (status === (wasSent ? 'unsent' : 'ok') || (status === 'unknown' && !wasSent))
        this.#violations.push(`${item} is ${status}, and was ${wasSent ? '' : 'not '}sent`);
    }
  }
}
