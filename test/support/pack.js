import { execFile } from 'node:child_process';
import { cp, mkdir, symlink } from 'node:fs/promises';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

export const ROOT = resolve(import.meta.dirname, '../..');

/** Runs a program in `cwd` and resolves with what it printed. A failure's message has it all. */
export async function run(cwd, program, ...args) {
  try {
    return (await promisify(execFile)(program, args, { cwd })).stdout.trim();
  } catch (error) {
    error.message += error.stdout ?? '';
    throw error;
  }
}

/** Copies the working tree, less what git ignores, so that building leaves the real one alone. */
async function copyCheckout(folder) {
  const listing = await run(ROOT, 'git', 'ls-files', '-z', '-co', '--exclude-standard');
  await mkdir(folder, { recursive: true });
  for (const file of listing.split('\0'))
    if (file && existsSync(join(ROOT, file))) await cp(join(ROOT, file), join(folder, file));
  return folder;
}

/** Runs `npm pack` on a copy of the working tree in `folder`. Resolves with the tarball's path. */
export async function packTarball(folder) {
  const copy = await copyCheckout(join(folder, 'packed'));
  await symlink(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  const printed = await run(copy, 'npm', 'pack', '--silent');
  return join(copy, printed.split('\n').at(-1));
}

/** Commits a copy of the working tree in `folder`. Resolves with the URL to `npm install`. */
export async function gitUrl(folder) {
  const copy = await copyCheckout(join(folder, 'repository'));
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '.');
  await run(copy, 'git', ...author, 'commit', '--no-gpg-sign', '-m', 'Copy the working tree');
  return `git+file://${copy}`;
}
