/** Runs `action` on an instance after each call of one of its methods, which may be protected. */
export function afterCall<Instance extends object>(
  prototype: Instance,
  method: string,
  action: (instance: Instance) => void,
): void {
  const original = Reflect.get(prototype, method) as (...args: unknown[]) => unknown;
  if (!original) throw new TypeError(`${prototype.constructor.name} has no method ${method}`);
  Reflect.set(prototype, method, function (this: Instance, ...args: unknown[]) {
    const result = original.apply(this, args);
    action(this);
    return result;
  });
}
