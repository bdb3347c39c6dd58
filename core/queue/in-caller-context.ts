interface AsyncHooks {
  AsyncResource: new (type: string) => { runInAsyncScope<T>(run: () => T): T };
}

const { process } = globalThis as { process?: { getBuiltinModule?(name: string): unknown } };
const hooks = process?.getBuiltinModule?.('node:async_hooks') as AsyncHooks | undefined;

/**
 * Ties a task to its caller's `AsyncLocalStorage`, where the runtime has that. A task is started
 * by the end of another, and on a server would otherwise run in another user's context.
 */
export function inCallerContext<Context, T>(
  task: (context: Context) => T,
): (context: Context) => T {
  if (!hooks) return task;
  const caller = new hooks.AsyncResource('SluiceTask');
  return (context) => caller.runInAsyncScope(() => task(context));
}
