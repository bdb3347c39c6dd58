// What scenarios use to look at a page, and to steer its API.

/** The text that the first match of a selector shows, with its white space collapsed. */
export function textOf(page, selector) {
  return page.$eval(selector, ({ innerText }) => innerText.replace(/\s+/g, ' ').trim());
}

/** Resolves once the first match of a selector contains a text. */
export function untilText(page, selector, text) {
  return page.waitForFunction(
    (selector, text) => document.querySelector(selector)?.textContent.includes(text),
    {},
    selector,
    text,
  );
}

/** A page's problems, less the responses with a status that the scenario brings about. */
export function withoutStatus(status, problems) {
  return problems.filter((problem) => !problem.includes(`responded with a status of ${status}`));
}

/** Sets the switches of the demo API at `url`, which docs/demo.md lists. */
export function setSwitches(url, switches) {
  return fetch(`${url}/api/switches`, { method: 'PUT', body: JSON.stringify(switches) });
}

/** The counters of the demo API at `url`, once they have reached the `least` that is given. */
export async function statsOf(url, least = {}) {
  return (await fetch(`${url}/api/stats?${new URLSearchParams(least)}`)).json();
}

/** Puts a file in the page's file input, as choosing one does. */
export function chooseFile(page, name, contents) {
  return page.$eval(
    '[type=file]',
    (input, name, contents) => {
      const chosen = new DataTransfer();
      chosen.items.add(new File([contents], name));
      input.files = chosen.files;
      input.dispatchEvent(new Event('change'));
    },
    name,
    contents,
  );
}
