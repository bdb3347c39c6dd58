export const TRACE_CATEGORIES = ['-*', 'devtools.timeline', 'v8.execute'];

const SCRIPT = new Set(['FunctionCall', 'RunMicrotasks', 'EvaluateScript']);
const LAYOUT = new Set(['Layout', 'UpdateLayoutTree']);

/** The CPU ms that a trace shows in script, less the style and layout that the script forced. */
export function scriptTime(traceEvents) {
  const threads = {};
  let microseconds = 0;
  const timed = traceEvents.filter(({ tdur }) => tdur).sort((a, b) => a.ts - b.ts || b.dur - a.dur);
  for (const { name, pid, tid, ts, dur, tdur } of timed) {
    // Events nest, and only the outermost of each kind counts.
    const until = (threads[`${pid} ${tid}`] ??= { script: 0, layout: 0 });
    if (SCRIPT.has(name) && ts >= until.script) {
      until.script = ts + dur;
      microseconds += tdur;
    } else if (LAYOUT.has(name) && ts < until.script && ts >= until.layout) {
      until.layout = ts + dur;
      microseconds -= tdur;
    }
  }
  return microseconds / 1000;
}
