import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';

// They are read as if they lay in the SDK, to find its dependencies.
const folder = realpathSync(join(import.meta.dirname, '..', 'node_modules', '@berth', 'sdk'));
const paths = ['before.d.ts', 'after.d.ts'].map((name) => join(folder, name));

export const compilerOptions = {
  module: 'NodeNext',
  lib: ['ES2023'],
  types: ['node'],
  strict: true,
};

const { options } = ts.convertCompilerOptionsFromJson(compilerOptions, folder);
const host = ts.createCompilerHost(options);
const libraries = new Map();
let oldProgram;

/** Two reports in one program, where they share the types of Node and zod. */
export function compileBoth(...texts) {
  function getSourceFile(path, settings) {
    if (paths.includes(path))
      return ts.createSourceFile(path, texts[paths.indexOf(path)], settings);
    if (!libraries.has(path)) libraries.set(path, host.getSourceFile(path, settings));
    return libraries.get(path);
  }
  const program = ts.createProgram({
    rootNames: paths,
    options,
    oldProgram,
    host: { ...host, getSourceFile, getCurrentDirectory: () => folder },
  });
  oldProgram = program;
  const files = paths.map((path) => program.getSourceFile(path));
  // A name that does not resolve is `any`, which would match everything.
  const faults = files.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  if (faults.length > 0) {
    throw new Error(`A report does not compile:\n${ts.formatDiagnostics(faults, host)}`);
  }
  return { checker: program.getTypeChecker(), files };
}
