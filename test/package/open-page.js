import { gatherProblems } from '../support/gather-problems.js';

/** Only ends a wait that hangs, so it leaves room for a busy machine. */
const PATIENCE_MS = 120_000;

/** Opens a page that is closed after the test. `problems` gathers its errors and warnings. */
export async function openPage(browser, test) {
  const context = await browser.createBrowserContext();
  test.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  return { page, problems: gatherProblems(page) };
}
