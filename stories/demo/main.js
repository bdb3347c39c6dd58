// The shop needs no script. This runs the burst panel, and folds the side panels on small screens.
import { traffic } from '../../components/index.ts';
import { BURST_SIZE, Burst } from './burst.js';
import { showScore } from './score.js';

const panel = document.querySelector('#burst');
const form = panel.querySelector('form');
const [fire, stop] = form.querySelectorAll('button');

/** Each client has a scope of the demo API, and so a rate limit, to itself. */
const clients = [
  { id: 'plain', name: 'fetch', send: fetch },
  { id: 'sluice', name: 'traffic.fetch', send: traffic.fetch },
];

/** @type {AbortController | undefined} */
let stopper;

function createBursts() {
  return clients.map(({ id, name, send }) => {
    const show = (score) => showScore(document.getElementById(id), name, score, BURST_SIZE);
    return new Burst(`/api/@${id}`, send, show);
  });
}

/** @param {boolean} running */
function showRunning(running) {
  fire.hidden = form.rate.disabled = running;
  stop.hidden = !running;
  if (form.contains(document.activeElement)) (running ? stop : fire).focus({ preventScroll: true });
}

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  stopper = new AbortController();
  const { signal } = stopper;
  showRunning(true);
  // At the same time, the two would compete for the browser's six connections.
  for (const burst of createBursts()) if (!signal.aborted) await burst.run(form.rate.value, signal);
  showRunning(false);
});
// Stop takes the place of Fire, so it would get the second half of a double click.
stop.addEventListener('click', ({ detail }) => detail < 2 && stopper.abort());
createBursts();

const narrow = matchMedia('(width < 60rem)');
function fold() {
  panel.open = !narrow.matches;
  document.querySelector('traffic-monitor').collapsed = narrow.matches;
}
narrow.addEventListener('change', fold);
fold();
