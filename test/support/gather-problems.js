/** An array that grows by a Puppeteer page's errors and warnings, other than the `expected`. */
export function gatherProblems(page, expected = /$^/) {
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => {
    const problem = `${message.text()} ${message.location().url ?? ''}`;
    const matters = !expected.test(message.text()) && !problem.endsWith('/favicon.ico');
    if (matters && ['error', 'warn'].includes(message.type())) problems.push(problem);
  });
  return problems;
}
