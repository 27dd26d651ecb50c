import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../run.mjs';

type Ranges = Readonly<Record<string, string>>;

/** The fields of a package.json that packaging reads. */
export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly private?: boolean;
  readonly license?: string;
  readonly type?: string;
  readonly exports?: unknown;
  readonly imports?: unknown;
  readonly bin?: Readonly<Record<string, string>>;
  readonly files?: readonly string[];
  readonly dependencies?: Ranges;
  readonly peerDependencies?: Ranges;
  readonly peerDependenciesMeta?: Readonly<Record<string, { readonly optional?: boolean }>>;
}

export interface WorkspacePackage {
  /** The folder at the root that it lies in. */
  readonly group: string;
  readonly folder: string;
  readonly manifest: Manifest;
}

export const readManifest = (folder: string): Manifest =>
  JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

export const writeManifest = (folder: string, manifest: Manifest) =>
  writeFileSync(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);

/** Every package under apps/, packages/ and plugins/. */
export function workspacePackages(): WorkspacePackage[] {
  return ['apps', 'packages', 'plugins']
    .flatMap((group) =>
      readdirSync(join(root, group)).map((name) => ({ group, folder: join(root, group, name) })),
    )
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
    .map((found) => ({ ...found, manifest: readManifest(found.folder) }));
}

/** What a package needs when it runs, as pairs of a name and a range. */
export function needsOf({ dependencies, peerDependencies, peerDependenciesMeta }: Manifest) {
  const peers = Object.entries(peerDependencies ?? {});
  return [
    ...peers.filter(([name]) => !peerDependenciesMeta?.[name]?.optional),
    ...Object.entries(dependencies ?? {}),
  ];
}

/** What the `berth` package holds: the apps, the plugins, and the packages that they need. */
export function shippedPackages(all = workspacePackages()) {
  const byName = new Map(all.map((found) => [found.manifest.name, found]));
  const shipped = new Set(all.filter(({ group }) => group !== 'packages'));
  // A set's iterator also visits what is added on the way.
  for (const { manifest } of shipped) {
    for (const [name] of needsOf(manifest)) if (byName.has(name)) shipped.add(byName.get(name)!);
  }
  return [...shipped];
}

/** The packages that are published one by one. */
export const publicPackages = () => workspacePackages().filter(({ manifest }) => !manifest.private);

/**
 * The fields of the root's package.json that follow from the workspace. They are committed, since
 * an install from git reads them before any script has run.
 */
export function derivedFields(all = workspacePackages()) {
  const ownNames = new Set(all.map(({ manifest }) => manifest.name));
  const needs = new Map<string, { range: string; by: string }>();
  for (const { manifest } of shippedPackages(all)) {
    for (const [name, range] of needsOf(manifest)) {
      if (ownNames.has(name)) continue;
      const rival = needs.get(name);
      if (rival && rival.range !== range) {
        throw new Error(
          `${rival.by} needs ${name} ${rival.range}, and ${manifest.name} needs ${range}. They are installed as one package, so give both the same range.`,
        );
      }
      needs.set(name, { range, by: manifest.name });
    }
  }
  return {
    version: all.find(({ manifest }) => manifest.bin?.berth)!.manifest.version,
    dependencies: Object.fromEntries(
      [...needs.keys()]
        .sort((a, b) => a.localeCompare(b, 'en'))
        .map((name) => [name, needs.get(name)!.range]),
    ),
  };
}

export function updateRootManifest() {
  writeManifest(root, { ...readManifest(root), ...derivedFields() });
}
