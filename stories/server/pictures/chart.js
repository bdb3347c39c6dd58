/**
 * A sparkline, green if it ends higher than it starts.
 *
 * @param {number[]} values
 * @returns {import('../media.js').Picture}
 */
export function chart(values) {
  const least = Math.min(...values);
  const range = Math.max(...values) - least;
  const points = values.map((value, index) => [
    Math.round((index / (values.length - 1)) * 400),
    Math.round(260 - ((value - least) / range) * 240),
  ]);
  const line = `M${points.join(' ')}`;
  const color = values.at(-1) < values[0] ? '#e0604c' : '#22a06b';
  return {
    stretch: true,
    shapes: `<path d="${line}V300H0z" fill="${color}" opacity=".15"/>
<path d="${line}" fill="none" stroke="${color}" stroke-width="2" stroke-linejoin="round" vector-effect="non-scaling-stroke"/>`,
  };
}
