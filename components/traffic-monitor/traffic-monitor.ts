import type { PropertyDeclarations, PropertyValues } from '@lit/reactive-element';
import { systemClock } from '../../core/timing/clock.js';
import { throttle } from '../../core/timing/throttle.js';
import { traffic } from '../../core/fetch/shared-traffic.js';
import type { Traffic } from '../../core/fetch/traffic.js';
import { flag, type Setting } from '../base/settings.js';
import { SluiceElement } from '../base/sluice-element.js';
import { languageOf } from '../dom/language.js';
import { textsFor } from '../messages/messages.js';
import { watchLanguage } from '../messages/watch-language.js';
import { CHINESE_LABELS } from './chinese-labels.js';
import { DEFAULT_LABELS, labels, type MonitorLabels } from './labels.js';
import { Panel } from './panel.js';
import { Recording } from './recording.js';
import { frame } from './styles/frame.js';
import { lanes } from './styles/lanes.js';
import { waterfall } from './styles/waterfall.js';

export type { MonitorLabels };

declare global {
  interface HTMLElementTagNameMap {
    'traffic-monitor': TrafficMonitor;
  }
}

/** Milliseconds between pictures: lively, yet slow enough to read and cheap enough to leave on. */
const REFRESH_INTERVAL = 250;

const CATALOG = { 'en-Latn': DEFAULT_LABELS, 'zh-Hans': CHINESE_LABELS };

const source: Setting<Traffic> = {
  attribute: false,
  fallback: traffic,
  accepts: 'a Traffic',
  // Not `instanceof`: it may come from another copy of the library.
  read: (value) => ((value as Partial<Traffic>).stats ? (value as Traffic) : undefined),
};

/**
 * A live view of the lanes and their routes: what is sent and refused, why requests are waiting,
 * the limits found, and where each request's time went.
 *
 * @tag traffic-monitor
 * @attr {boolean} floating - Stays in the corner of the window, above the page.
 * @attr {boolean} collapsed - Shows only the header, and goes on recording.
 * @attr {boolean} paused - Keeps the picture still, and goes on recording.
 * @attr {boolean} show-query - Shows query strings, which may hold tokens or personal data.
 * @attr {string} labels - Replaces built-in texts for this element: a JSON object such as `{"heading": "API"}`.
 * @csspart header - The bar with the heading and the buttons.
 * @csspart button - Pause and Clear.
 * @csspart totals - The counts for all lanes together.
 * @csspart lane - One lane's box.
 * @csspart reason - A sentence that says why a lane's requests are waiting.
 * @csspart route - One route of a lane.
 * @csspart chart - A lane's chart.
 * @csspart progress - A lane's progress through a burst.
 * @csspart filter - The `<select>` above the waterfall.
 * @csspart waterfall - The list of requests.
 * @csspart request - One row of the waterfall.
 * @csspart details - The URL and times of the selected request.
 * @cssprop --monitor-accent - The colour of what is sent and transferred.
 * @cssprop --monitor-bad - The colour of refusals and failures.
 * @cssprop --monitor-warn - The colour of limits, pauses and backoff.
 * @cssState busy - Requests are waiting or running.
 * @cssState collapsed - Only the header is shown.
 * @cssState floating - The panel is in the corner of the window.
 */
export class TrafficMonitor extends SluiceElement {
  static override properties: PropertyDeclarations = {
    floating: flag(),
    collapsed: flag(),
    paused: flag(),
    showQuery: flag(),
    labels: labels(),
    traffic: source,
  };

  static override styles = [frame, lanes, waterfall];

  /** Whether the panel stays in the corner of the window. */
  declare floating: boolean;
  /** Whether only the header is shown. A click on the heading changes it. */
  declare collapsed: boolean;
  /** Whether the picture is kept still. The Pause button changes it. */
  declare paused: boolean;
  /** Whether query strings are shown. */
  declare showQuery: boolean;
  /** Replacements for the built-in texts. */
  declare labels: Partial<MonitorLabels>;
  /** The instance to watch. Default: the page's shared one. */
  declare traffic: Traffic;

  #recording = new Recording();
  /** What is drawn while the monitor is paused. */
  #still?: { recording: Recording; now: number };
  #panel?: Panel;
  /** The texts that the panel was built with, as JSON. */
  #panelTexts = '';
  #unsubscribe?: () => void;
  readonly #refreshSoon = throttle(() => this.#refresh(!this.paused), REFRESH_INTERVAL, {
    leading: false,
  });

  constructor() {
    super();
    watchLanguage(this, () => this.requestUpdate());
  }

  /** Forgets the history, and counts from zero. Requests that are under way keep their times. */
  clear(): void {
    this.#recording.clear(this.traffic.stats, systemClock.now());
    this.#forgetPicture();
    this.requestUpdate();
  }

  protected override attached(): void {
    this.#watch();
  }

  protected override detached(): void {
    this.#unsubscribe?.();
    this.#refreshSoon.cancel();
    this.#recording = new Recording();
    this.#forgetPicture();
  }

  protected override updated(changed: PropertyValues<this>): void {
    this.setState('floating', this.floating);
    this.setState('collapsed', this.collapsed);
    this.#translate();
    if (!this.isAttached) return;
    if (changed.has('traffic')) this.#watch();
    else this.#refresh(true);
  }

  /** Builds the panel, and builds it again whenever its texts have changed. */
  #translate(): void {
    const texts = {
      ...textsFor(languageOf(this), CATALOG, ({ monitor }) => monitor),
      ...this.labels,
    };
    if (JSON.stringify(texts) === this.#panelTexts) return;
    this.#panelTexts = JSON.stringify(texts);
    this.#panel?.node.remove();
    this.#panel = new Panel(texts, {
      toggle: () => (this.collapsed = !this.collapsed),
      pause: () => (this.paused = !this.paused),
      clear: () => this.clear(),
      redraw: () => this.requestUpdate(),
    });
    this.renderRoot.append(this.#panel.node);
  }

  #watch(): void {
    this.#unsubscribe?.();
    this.#recording = new Recording();
    this.#forgetPicture();
    this.#unsubscribe = this.traffic.subscribe((event) => {
      this.#recording.record(event);
      this.#refreshSoon();
    });
    this.#refresh(true);
  }

  #forgetPicture(): void {
    this.#still = undefined;
    this.#panel?.deselect();
  }

  #refresh(draw: boolean): void {
    const now = systemClock.now();
    const { stats } = this.traffic;
    this.#recording.sample(stats, now);
    this.setState('busy', stats.waiting + stats.running > 0);
    if (this.#recording.isMoving(now)) this.#refreshSoon();
    if (!draw) return;
    if (this.paused) this.#still ??= { recording: this.#recording.copy(), now };
    else this.#still = undefined;
    this.#panel?.draw(this.#still?.recording ?? this.#recording, this.#still?.now ?? now, this);
  }
}
