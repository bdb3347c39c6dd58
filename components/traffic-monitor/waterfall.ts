import { createElement } from '../create-element.js';
import { formatDuration, formatUrl } from './format.js';
import type { MonitorLabels } from './labels.js';
import type { Span, Trace } from './trace.js';

export interface WaterfallOptions {
  now: number;
  labels: MonitorLabels;
  showQuery: boolean;
}

/**
 * A row for each trace, newest first. The time in which none of them was under way is cut from the
 * axis; otherwise a minute of reading would squeeze every bar to a sliver.
 *
 * @param traces In the order of their starts.
 */
export function waterfallRows(traces: Trace[], options: WaterfallOptions): HTMLElement[] {
  let reach = 0;
  let idle = 0;
  const origins = traces.map((trace) => {
    idle += Math.max(0, trace.start - reach);
    reach = Math.max(reach, trace.end(options.now));
    return idle;
  });
  const length = reach - idle || 1;
  return traces
    .map((trace, at) => row(trace, (time) => (time - origins[at]!) / length, options))
    .reverse();
}

/** `place` turns a time into a fraction of the axis. */
function row(
  trace: Trace,
  place: (time: number) => number,
  { now, labels, showQuery }: WaterfallOptions,
): HTMLElement {
  const end = trace.end(now);
  const spent = new Map<Span['kind'], number>();
  const bars = trace.spans.map(({ kind, start }, at) => {
    const stop = trace.spans[at + 1]?.start ?? end;
    spent.set(kind, (spent.get(kind) ?? 0) + stop - start);
    return bar(kind, place(start), place(stop));
  });
  if (!bars.length) bars.push(bar('instant', place(end), place(end)));

  const url = formatUrl(trace.url, showQuery);
  const breakdown = [...spent].map(([kind, time]) => `${labels[kind]} ${formatDuration(time)}`);
  const attempts = trace.attempts > 1 ? ` ×${trace.attempts}` : '';
  return createElement(
    'li',
    { part: 'request', title: [`${trace.method} ${url}`, ...breakdown].join('\n') },
    createElement('span', { class: 'url' }, createElement('bdi', {}, `${trace.method} ${url}`)),
    createElement(
      'span',
      { class: `result ${trace.result ?? ''}` },
      resultOf(trace, labels) + attempts,
    ),
    createElement('span', { class: 'bars' }, ...bars),
    createElement('span', { class: 'time' }, formatDuration(end - trace.start)),
  );
}

function bar(kind: string, from: number, to: number): HTMLElement {
  const node = createElement('span', { class: kind });
  node.style.insetInlineStart = `${from * 100}%`;
  node.style.width = `${(to - from) * 100}%`;
  return node;
}

function resultOf({ result, status, spans }: Trace, labels: MonitorLabels): string {
  if (!result) {
    const kind = spans.at(-1)?.kind;
    return labels[kind === 'waiting' || kind === 'backoff' ? kind : 'running'];
  }
  // A body that broke off is a failure under a good status.
  const statusTells = result === 'ok' || (result !== 'aborted' && status! >= 400);
  return statusTells ? String(status) : labels[result];
}
