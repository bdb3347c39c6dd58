/** Adds those of `members` that a DOM's object lacks. Getters stay getters. */
export function addMissing<Target extends object>(
  target: Target,
  members: object & ThisType<Target>,
): void {
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(members)))
    if (!(name in target)) Object.defineProperty(target, name, { ...member, enumerable: false });
}
