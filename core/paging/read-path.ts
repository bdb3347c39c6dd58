/** Reads a member, such as a class's getter, but no method and nothing of `Object.prototype`. */
function readMember(owner: unknown, name: string): unknown {
  if (owner == null || (name in Object.prototype && !Object.hasOwn(owner, name))) return undefined;
  const member = (owner as Record<string, unknown>)[name];
  return typeof member === 'function' ? undefined : member;
}

/**
 * Compiles a path such as `author.name` or `photos[0].url`. A name may itself hold dots, as
 * `@odata.nextLink` does, and `.` is the value itself. What is not there reads as `undefined`.
 */
export function pathReader(path: string): (value: unknown) => unknown {
  const names = path
    .split(/[.[\]]/)
    .map((name) => name.trim())
    .filter(Boolean);
  return (value) => {
    let unmatched = '';
    for (const name of names) {
      const member = readMember(value, unmatched + name);
      if (member === undefined) unmatched += `${name}.`;
      else [value, unmatched] = [member, ''];
    }
    return unmatched ? undefined : value;
  };
}
