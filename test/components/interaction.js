import { sendMouse } from '@web/test-runner-commands';

/** Collects what each test in this suite writes to one of the console's methods. */
export function useConsole(method) {
  const messages = [];
  const real = console[method];
  beforeEach(() => {
    messages.length = 0;
    console[method] = (message) => messages.push(message);
  });
  afterEach(() => (console[method] = real));
  return messages;
}

/** An array that grows by `pick(event)` with each event. */
export function record(target, type, pick = (event) => event.detail) {
  const heard = [];
  target.addEventListener(type, (event) => heard.push(pick(event)));
  return heard;
}

/** Records a form's submissions in place of sending them. */
export function submissions(form) {
  return record(form, 'submit', (event) => {
    event.preventDefault();
    return String(new URLSearchParams(new FormData(form, event.submitter)));
  });
}

/** A real click in the middle of `element`. */
export function click(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return sendMouse({
    type: 'click',
    position: [left + width / 2, top + height / 2].map(Math.round),
  });
}
