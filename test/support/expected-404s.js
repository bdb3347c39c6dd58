/** What the demo API says when a test has switched a failure on. */
const FAILED_ON_PURPOSE = 'Failed on purpose';
/** The API route that tests ask for because it does not exist. */
const NO_SUCH_ROUTE = /\/nothing$/;
/** nginx's status for a request that the client closed. Any status but 404 would do. */
const NOT_LISTED = 499;

/**
 * Keeps two kinds of request out of the runner's list of 404s: those that a test meant to fail, and
 * those that were cut off before an answer, which Koa leaves at its default status of 404. Any other
 * 404, such as a mistyped module or API route, is still listed.
 */
export async function hideExpected404s(context, next) {
  const { res: response } = context;
  let isMeant = NO_SUCH_ROUTE.test(context.path);
  const write = response.write.bind(response);
  response.write = (chunk, ...rest) => {
    isMeant ||= response.statusCode === 404 && chunk.includes(FAILED_ON_PURPOSE);
    return write(chunk, ...rest);
  };
  await next();
  // In both cases the status can no longer reach the browser. Only the runner reads it.
  const isExpected = response.headersSent ? isMeant : response.destroyed || !context.writable;
  if (response.statusCode === 404 && isExpected) response.statusCode = NOT_LISTED;
}
