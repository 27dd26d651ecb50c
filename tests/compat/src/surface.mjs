import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isModuleNamespaceObject } from 'node:util/types';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { format, resolveConfig } from 'prettier';
import ts from 'typescript';
import { compilerOptions } from './program.mjs';

const typeRoots = [join(import.meta.dirname, '../../..', 'node_modules', '@types')];

/** What a built checkout offers its users, as text. */
export async function readSurface(root) {
  const sdk = join(root, 'packages', 'sdk');
  const exported = await import(pathToFileURL(join(sdk, 'dist', 'index.js')).href);
  return {
    types: await tidy(rollUp(sdk)),
    runtime: `${runtimeExports(exported).join('\n')}\n`,
    schema: readFileSync(join(root, 'apps', 'api', 'schema.graphql'), 'utf8'),
  };
}

/** Declarations do not tell a value from one that is exported as a type only. */
export function runtimeExports(namespace, prefix = '') {
  return Object.entries(namespace).flatMap(([name, value]) => {
    // Plugins build their options with it, so its major version is part of the contract.
    if (name === 'z') return `z (zod ${value.core.version.major})`;
    if (isModuleNamespaceObject(value)) return runtimeExports(value, `${prefix}${name}.`);
    return `${prefix}${name} (${typeof value})`;
  });
}

/** A copy for API Extractor, which cannot follow a module's type of itself. */
function copyDeclarations(sdk, folder) {
  cpSync(join(sdk, 'dist'), join(folder, 'dist'), { recursive: true });
  cpSync(join(sdk, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(sdk, 'node_modules'), join(folder, 'node_modules'));
  const entry = join(folder, 'dist', 'index.d.ts');
  // Nothing is lost: each export is compared by itself.
  const itself = /typeof import\(['"]\.\/index\.js['"]\)(?!\.)/g;
  writeFileSync(entry, readFileSync(entry, 'utf8').replaceAll(itself, "'this module'"));
  return entry;
}

function rollUp(sdk) {
  const projectFolder = mkdtempSync(join(tmpdir(), 'berth-compat-'));
  const untrimmedFilePath = join(projectFolder, 'sdk.d.ts');
  try {
    const entry = copyDeclarations(sdk, projectFolder);
    const config = ExtractorConfig.prepare({
      configObjectFullPath: undefined,
      packageJsonFullPath: join(projectFolder, 'package.json'),
      configObject: {
        projectFolder,
        mainEntryPointFilePath: entry,
        compiler: {
          overrideTsconfig: {
            compilerOptions: { ...compilerOptions, typeRoots, skipLibCheck: true },
            files: [entry],
          },
        },
        dtsRollup: { enabled: true, untrimmedFilePath },
      },
    });
    if (!Extractor.invoke(config, { messageCallback: showOnlyErrors }).succeeded) {
      throw new Error("Could not read the SDK's declarations. Run npm run build.");
    }
    return readFileSync(untrimmedFilePath, 'utf8');
  } finally {
    rmSync(projectFolder, { recursive: true, force: true });
  }
}

function showOnlyErrors(message) {
  message.handled = message.logLevel !== 'error';
}

/** Without comments, so that rewording one is no change. */
async function tidy(declarations) {
  const source = ts.createSourceFile('sdk.d.ts', declarations, ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true });
  const statements = source.statements.map((statement) =>
    printer.printNode(ts.EmitHint.Unspecified, statement, source),
  );
  const heading =
    '// The public API of @berth/sdk. Written by npm run compat; do not edit.\n/* oxlint-disable */';
  const style = await resolveConfig(import.meta.filename);
  return format([heading, ...statements].join('\n\n'), { ...style, parser: 'typescript' });
}
