import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, it } from 'node:test';
import ts from 'typescript';

const sources = ['core', 'components'].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, file)),
);

/** The source files that `file` imports, types included. */
function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => join(dirname(file), fileName.replace(/\.js$/, '.ts')))
    .filter((imported) => sources.includes(imported));
}

function findCircles() {
  const circles = [];
  const visited = new Set();
  const visit = (file, path) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(' → '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const imported of importsOf(file)) visit(imported, [...path, file]);
  };
  for (const file of sources) visit(file, []);
  return circles;
}

describe('the source', () => {
  it('has no import circles, types included', () => {
    assert.deepEqual(findCircles(), []);
  });

  it('has only entry points at the top of core/ and components/', () => {
    const atTop = sources.filter((file) => dirname(dirname(file)) === '.');
    assert.deepEqual(
      atTop.filter((file) => !/\b(index|elements|auto)\.ts$/.test(file)),
      [],
    );
  });
});
