import { createElement } from '../dom/create-element.js';
import { fill } from '../messages/fill.js';
import { formatDuration, formatUrl } from './format.js';
import type { MonitorLabels } from './labels.js';
import type { Span, Trace } from './trace.js';

export interface RowOptions {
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
export function requestRows(traces: Trace[], options: RowOptions): HTMLElement[] {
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

/** A request in full, as two lines: its method and URL, then its result and where its time went. */
export function describeRequest(trace: Trace, { now, labels, showQuery }: RowOptions): string {
  const spent = new Map<Span['kind'], number>();
  for (const { kind, start, stop } of spansOf(trace, now)) {
    spent.set(kind, (spent.get(kind) ?? 0) + stop - start);
  }
  const times = [...spent].map(([kind, time]) => `${labels[kind]} ${formatDuration(time, labels)}`);
  const facts = [resultOf(trace, labels), totalTime(trace, now, labels), ...times];
  return `${trace.method} ${formatUrl(trace.url, showQuery)}\n${facts.join(' · ')}`;
}

/** `place` turns a time into a fraction of the axis. */
function row(trace: Trace, place: (time: number) => number, options: RowOptions): HTMLElement {
  const { now, labels, showQuery } = options;
  const bars = spansOf(trace, now).map(({ kind, start, stop }) =>
    bar(kind, place(start), place(stop)),
  );
  if (!bars.length) bars.push(bar('instant', place(trace.end(now)), place(trace.end(now))));

  return createElement(
    'li',
    { id: rowId(trace), part: 'request', role: 'option', title: describeRequest(trace, options) },
    createElement('span', { class: 'method' }, trace.method),
    createElement(
      'span',
      { class: 'url' },
      createElement('bdi', {}, formatUrl(trace.url, showQuery)),
    ),
    createElement('span', { class: `result ${trace.result ?? ''}` }, resultOf(trace, labels)),
    createElement('span', { class: 'bars' }, ...bars),
    createElement('span', { class: 'time' }, totalTime(trace, now, labels)),
  );
}

export function rowId({ id }: Trace): string {
  return `request-${id}`;
}

function spansOf(trace: Trace, now: number): (Span & { stop: number })[] {
  return trace.spans.map((span, at) => ({
    ...span,
    stop: trace.spans[at + 1]?.start ?? trace.end(now),
  }));
}

function totalTime(trace: Trace, now: number, labels: MonitorLabels): string {
  const duration = formatDuration(trace.end(now) - trace.start, labels);
  return trace.partial ? fill(labels.atLeast, { duration }) : duration;
}

function bar(kind: string, from: number, to: number): HTMLElement {
  const node = createElement('span', { class: kind });
  node.style.insetInlineStart = `${from * 100}%`;
  node.style.width = `${(to - from) * 100}%`;
  return node;
}

function resultOf(trace: Trace, labels: MonitorLabels): string {
  const attempts = fill(labels.attempts, { count: String(trace.attempts) });
  return trace.attempts > 1 ? `${outcomeOf(trace, labels)} ${attempts}` : outcomeOf(trace, labels);
}

function outcomeOf({ result, status, spans }: Trace, labels: MonitorLabels): string {
  if (!result) {
    const kind = spans.at(-1)?.kind;
    return labels[kind === 'waiting' || kind === 'backoff' ? kind : 'running'];
  }
  // A body that broke off is a failure under a good status.
  const statusTells = result === 'ok' || (result !== 'aborted' && status! >= 400);
  return statusTells ? String(status) : labels[result];
}
