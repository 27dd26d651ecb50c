import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isModuleNamespaceObject } from 'node:util/types';
import * as sdk from '@berth/sdk';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ROOT } from './paths.js';

const SDK = join(ROOT, 'packages/sdk');

/** What a built checkout offers its users, as text. */
export interface Surface {
  /** API Extractor's report of the SDK's types. */
  readonly report: string;
  /** The values that the SDK exports, one a line. */
  readonly runtime: string;
  readonly schema: string;
}

export function readSurface(): Surface {
  return {
    report: extractReport(),
    runtime: `${runtimeExports(sdk).join('\n')}\n`,
    schema: readFileSync(join(ROOT, 'apps/api/schema.graphql'), 'utf8'),
  };
}

function runtimeExports(namespace: object, prefix = ''): string[] {
  return Object.entries(namespace).flatMap(([name, value]) => {
    // Plugins build their options with it, so its major version is part of the contract.
    if (name === 'z') return `z (zod ${sdk.z.core.version.major})`;
    if (isModuleNamespaceObject(value)) return runtimeExports(value, `${prefix}${name}.`);
    return `${prefix}${name} (${typeof value})`;
  });
}

/** API Extractor fails on a module's type of itself, so it reads a copy that has none. */
function copyDeclarations(folder: string): string {
  cpSync(join(SDK, 'dist'), join(folder, 'dist'), { recursive: true });
  cpSync(join(SDK, 'package.json'), join(folder, 'package.json'));
  symlinkSync(join(SDK, 'node_modules'), join(folder, 'node_modules'));
  const entry = join(folder, 'dist/index.d.ts');
  const itself = /typeof import\(['"]\.\/index\.js['"]\)(?!\.)/g;
  writeFileSync(entry, readFileSync(entry, 'utf8').replaceAll(itself, "'this module'"));
  return entry;
}

function extractReport(): string {
  const projectFolder = mkdtempSync(join(tmpdir(), 'berth-compat-'));
  try {
    const entry = copyDeclarations(projectFolder);
    const compilerOptions = {
      module: 'NodeNext',
      lib: ['ES2023'],
      types: ['node'],
      typeRoots: [join(ROOT, 'node_modules/@types')],
      strict: true,
      skipLibCheck: true,
    };
    const config = ExtractorConfig.prepare({
      configObjectFullPath: undefined,
      packageJsonFullPath: join(projectFolder, 'package.json'),
      configObject: {
        projectFolder,
        mainEntryPointFilePath: entry,
        newlineKind: 'lf',
        compiler: { overrideTsconfig: { compilerOptions, files: [entry] } },
        apiReport: {
          enabled: true,
          reportFileName: 'sdk',
          reportFolder: projectFolder,
          reportTempFolder: join(projectFolder, 'temp'),
          includeForgottenExports: true,
        },
      },
    });
    const { succeeded } = Extractor.invoke(config, {
      localBuild: true,
      messageCallback(message) {
        message.handled = message.logLevel !== 'error';
      },
    });
    if (!succeeded) throw new Error("Could not read the SDK's declarations. Run npm run build.");
    return readFileSync(join(projectFolder, 'sdk.api.md'), 'utf8');
  } finally {
    rmSync(projectFolder, { recursive: true, force: true });
  }
}
