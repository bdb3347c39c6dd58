/** The members of `RequestInit`, including the one that Node needs for a streamed body. */
const INIT_MEMBERS = [
  ...['method', 'headers', 'body', 'duplex', 'signal', 'mode', 'credentials', 'cache'],
  ...['redirect', 'referrer', 'referrerPolicy', 'integrity', 'keepalive', 'priority'],
];

/**
 * Has `Request` read its arguments as a browser's does. Node's takes no relative URL, and the one
 * that Vitest puts around it loses those members of `init` that are not its own properties.
 */
export function installRequest(): void {
  globalThis.Request = new Proxy(Request, {
    construct(target, [input, init]: [unknown, Record<string, unknown>?], newTarget) {
      const resolved = typeof input === 'string' ? new URL(input, document.baseURI).href : input;
      const members = INIT_MEMBERS.map((name) => [name, init?.[name]] as const);
      const copy = Object.fromEntries(members.filter(([, value]) => value !== undefined));
      return Reflect.construct(target, [resolved, { ...init, ...copy }], newTarget) as Request;
    },
  });
}
