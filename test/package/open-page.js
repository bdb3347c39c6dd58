/** Only ends a wait that hangs, so it leaves room for a busy machine. */
const PATIENCE_MS = 120_000;

/** Opens a page that is closed after the test. `problems` gathers its errors and warnings. */
export async function openPage(browser, test) {
  const context = await browser.createBrowserContext();
  test.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    if (
      ['error', 'warn'].includes(message.type()) &&
      !message.location().url?.endsWith('/favicon.ico')
    )
      problems.push(`${message.text()} ${message.location().url ?? ''}`);
  });
  return { page, problems };
}
