/** Whether an upper-case method only reads. */
export function isSafe(method: string): boolean {
  return ['GET', 'HEAD', 'OPTIONS', 'QUERY'].includes(method);
}

/** Whether sending a request twice does no more than sending it once. */
export function isIdempotent(method: string, headers?: Headers): boolean {
  return (
    isSafe(method) || method === 'PUT' || method === 'DELETE' || !!headers?.has('idempotency-key')
  );
}

/** Whether a method replaces what is at its URL, so that the last one to arrive wins. */
export function overwrites(method: string): boolean {
  return ['PUT', 'PATCH', 'DELETE'].includes(method);
}
