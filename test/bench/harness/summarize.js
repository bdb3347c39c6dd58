export const isSluice = (name) => name.startsWith('Sluice');

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

/** Sets one of our medians beside the best peer's, and holds it to the metric's targets. */
function judge(name, medians, peers, { higherIsBetter, lead, within, of, atMost, atLeast }) {
  const value = medians[name];
  const [best] = peers
    .filter((peer) => peer in medians)
    .sort((a, b) => (medians[a] - medians[b]) * (higherIsBetter ? -1 : 1));
  const ratio = higherIsBetter ? value / medians[best] : medians[best] / value;
  const targets = [];
  if (lead !== undefined && best) targets.push({ text: `${lead}× the best`, met: ratio >= lead });
  if (within !== undefined && of in medians) {
    const times = value / medians[of];
    targets.push({ text: `within ${within}× of ${of}`, times, met: times <= within });
  }
  if (atMost !== undefined) targets.push({ text: `at most ${atMost}`, met: value <= atMost });
  if (atLeast !== undefined) targets.push({ text: `at least ${atLeast}`, met: value >= atLeast });
  return { name, ...(ratio > 0 && ratio < Infinity && { best, lead: ratio }), targets };
}

/** Turns each contender's samples into medians, ratios and verdicts. */
export function summarize({ title, contenders, metrics }, samples) {
  const peers = contenders.filter((name) => !isSluice(name));
  return {
    title,
    rounds: Object.values(samples)[0]?.length ?? 0,
    metrics: Object.entries(metrics).map(([key, metric]) => {
      const medians = {};
      for (const [name, runs] of Object.entries(samples)) {
        const values = runs.map((run) => run[key]).filter((value) => value !== undefined);
        if (values.length) medians[name] = median(values);
        else if (isSluice(name)) throw new Error(`"${title}" gave no ${key} for ${name}.`);
      }
      const verdicts = Object.keys(medians)
        .filter(isSluice)
        .map((name) => judge(name, medians, peers, metric));
      const { label = key, unit = '', higherIsBetter } = metric;
      return { key, label, unit, higherIsBetter, medians, verdicts };
    }),
  };
}
