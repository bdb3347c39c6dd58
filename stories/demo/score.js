import { html, render } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';

/**
 * Draws one client's rows of the burst table.
 *
 * @param {HTMLTableSectionElement} section
 * @param {string} name
 * @param {import('./burst.js').Score} score
 * @param {number} size
 */
export function showScore(section, name, { completed, refused, lost, time }, size) {
  const share = (count) => styleMap({ width: `${(count / size) * 100}%` });
  render(
    html`
      <tr>
        <th scope="rowgroup">${name}</th>
        <td colspan="3">
          <div class="meter">
            <i class="good" style=${share(completed)}></i>
            <i class="bad" style=${share(lost)}></i>
          </div>
        </td>
      </tr>
      <tr>
        <td class=${completed === size ? 'completed good' : 'completed'}>
          ${completed.toLocaleString('en')}
        </td>
        <td class="refused">${refused.toLocaleString('en')}</td>
        <td class=${lost ? 'lost bad' : 'lost'}>${lost.toLocaleString('en')}</td>
        <td>${(time / 1000).toFixed(1)} s</td>
      </tr>
    `,
    section,
  );
}
