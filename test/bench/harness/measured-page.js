import { printProfile } from './report.js';
import { scriptTime, TRACE_CATEGORIES } from './script-time.js';

/** Five times DevTools' rate, so that a run of a few milliseconds still has samples. */
const PROFILE_INTERVAL_MICROSECONDS = 200;

/** A page whose workload module's exports can be called and measured. */
export class MeasuredPage {
  /** Puppeteer's page, for keys, the mouse and screenshots. */
  page;
  /** A DevTools protocol session on it. */
  session;
  #profile;
  #broken;

  static async attach(page, profile) {
    const measured = new MeasuredPage();
    measured.page = page;
    measured.session = await page.createCDPSession();
    measured.#profile = profile;
    // A figure from a page that threw means nothing.
    measured.#broken = new Promise((_, reject) => page.on('pageerror', reject).on('error', reject));
    measured.#broken.catch(() => {});
    await measured.session.send('Performance.enable', { timeDomain: 'threadTicks' });
    return measured;
  }

  /** Calls an export with JSON arguments, and resolves with its result. */
  call(name, ...args) {
    const result = this.page.evaluate(
      async (name, args) => {
        // In a task of its own, since a trace does not show DevTools' calls as script.
        return new Promise((resolve) =>
          setTimeout(() => resolve(Promise.try(globalThis.workload[name], ...args))),
        );
      },
      name,
      args,
    );
    return Promise.race([this.#broken, result]);
  }

  /**
   * Calls an export, or a function here that drives the page. Resolves with the fields of its
   * result, and with what it cost: main-thread `cpu` and, of that, `layout` (with style),
   * in ms; and the `heap` that it left in use, in MB.
   */
  async measure(action, ...args) {
    const heapBefore = await this.heap();
    if (this.#profile) await this.#startProfile();
    const before = await this.#counters();
    const result = await this.#perform(action, args);
    const after = await this.#counters();
    if (this.#profile) printProfile((await this.session.send('Profiler.stop')).profile);
    const spent = (counter) => (after[counter] - before[counter]) * 1000;
    return {
      cpu: spent('ThreadTime'),
      layout: spent('LayoutDuration') + spent('RecalcStyleDuration'),
      heap: (await this.heap()) - heapBefore,
      ...result,
    };
  }

  /**
   * As `measure`, for the CPU ms in `script` alone. It takes a trace, which slows the page, because
   * Chrome's own counter leaves out promise reactions, where most frameworks render.
   */
  async measureScript(action, ...args) {
    await this.page.tracing.start({ categories: TRACE_CATEGORIES });
    await this.#perform(action, args);
    const trace = await this.page.tracing.stop();
    return { script: scriptTime(JSON.parse(new TextDecoder().decode(trace)).traceEvents) };
  }

  /** The megabytes of script heap and array buffers in use after a collection. */
  async heap() {
    await this.session.send('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await this.session.send('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  }

  #perform(action, args) {
    return typeof action === 'function' ? action() : this.call(action, ...args);
  }

  async #counters() {
    const { metrics } = await this.session.send('Performance.getMetrics');
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  }

  async #startProfile() {
    await this.session.send('Profiler.enable');
    await this.session.send('Profiler.setSamplingInterval', {
      interval: PROFILE_INTERVAL_MICROSECONDS,
    });
    await this.session.send('Profiler.start');
  }
}
