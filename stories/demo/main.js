// The shop needs no script. This runs the burst panel, and folds the side panels on small screens.
import { traffic } from '../../components/index.ts';
import { BURST_SIZE, Burst } from './burst.js';
import { showScore } from './score.js';

const panel = document.querySelector('#burst');
const form = panel.querySelector('form');
const button = form.querySelector('button');
const note = panel.querySelector('[role=status]');
const idle = { label: button.textContent, note: note.textContent };

/** Each client has a scope of the demo API, and so a rate limit, to itself. */
const clients = [
  {
    id: 'plain',
    name: 'fetch',
    send: fetch,
    note: "fetch queues all 1,000 for the browser's six connections, so the shop has to wait.",
  },
  {
    id: 'sluice',
    name: 'traffic.fetch',
    send: traffic.fetch,
    note: 'traffic.fetch finds the limit and keeps to it, so the shop goes on working.',
  },
];

/** @type {AbortController | undefined} Set while a burst runs. */
let controller;

function createBursts() {
  return clients.map(({ id, name, send, note }) => {
    const show = (score) => showScore(document.getElementById(id), name, score, BURST_SIZE);
    return { burst: new Burst(`/api/@${id}`, send, show), note };
  });
}

/** @param {boolean} running */
function showRunning(running) {
  button.textContent = running ? 'Stop' : idle.label;
  button.classList.toggle('primary', !running);
  form.rate.disabled = running;
}

async function runBursts() {
  controller = new AbortController();
  showRunning(true);
  // At the same time, the two would compete for the browser's six connections.
  for (const turn of createBursts()) {
    note.textContent = turn.note;
    await turn.burst.run(form.rate.value, controller.signal);
    if (controller.signal.aborted) break;
  }
  controller = undefined;
  note.textContent = idle.note;
  showRunning(false);
}

// One button both fires and stops, so that it keeps the focus.
form.addEventListener('submit', (event) => {
  event.preventDefault();
  if (controller) controller.abort();
  else runBursts();
});
// The second half of a double click, or a key that is held down, would undo the first press.
button.addEventListener('click', (event) => event.detail > 1 && event.preventDefault());
button.addEventListener('keydown', (event) => {
  if (event.repeat && event.key === 'Enter') event.preventDefault();
});
createBursts();

const narrow = matchMedia('(width < 60rem)');
function fold() {
  panel.open = !narrow.matches;
  document.querySelector('traffic-monitor').collapsed = narrow.matches;
}
narrow.addEventListener('change', fold);
fold();
