import type { Choice, Selection } from '@berth/engine';
import { badInput, BerthError, parseInput, z, type Extension, type Plugin } from '@berth/sdk';
import { BUILT_IN_PLUGINS } from './defaults.js';

const NO_OPTIONS = z.strictObject({});

/** The loaded extensions of one kind. */
export class Catalog<Entry extends Extension> {
  readonly byName = new Map<string, Entry>();
  readonly #plugins = new Map<string, Plugin>();

  constructor(private readonly kind: string) {}

  add(plugin: Plugin, entries: readonly Entry[] = []): void {
    for (const entry of entries) {
      const rival = this.#plugins.get(entry.name);
      if (rival) {
        const problem = `${rival.name} and ${plugin.name} both define the ${this.kind} "${entry.name}"; remove one, or rename its ${this.kind}`;
        throw badInput('plugins', problem);
      }
      this.byName.set(entry.name, entry);
      this.#plugins.set(entry.name, plugin);
    }
  }

  /** Undefined when it is not loaded. */
  versionOf(name: string): string | undefined {
    return this.#plugins.get(name)?.version;
  }

  optionsSchemaOf(entry: Entry): unknown {
    return z.toJSONSchema(entry.options ?? NO_OPTIONS, { io: 'input', unrepresentable: 'any' });
  }

  /** Looks a name up and checks its options. The two fields say where they came from, for errors. */
  choose({ name, options }: Selection, nameField: string, optionsField: string): Choice {
    const entry = this.byName.get(name);
    if (!entry) {
      const known = [...this.byName.keys()];
      const fix =
        known.length > 0 ? `use one of ${known.join(', ')}` : 'list its plugin under plugins';
      throw badInput(nameField, `there is no ${this.kind} "${name}"; ${fix}`);
    }
    const { name: plugin, version } = this.#plugins.get(name)!;
    try {
      const schema = entry.options ?? NO_OPTIONS;
      return { name, version, options: parseInput(schema, options ?? {}, optionsField) };
    } catch (error) {
      // Berth's own options are in its manual; for the others, say whose manual to open.
      if (!(error instanceof BerthError) || BUILT_IN_PLUGINS.includes(plugin)) throw error;
      const owner = `(options of the ${this.kind} "${name}", from ${plugin} ${version})`;
      throw new BerthError(error.code, `${error.message} ${owner}`, error.field);
    }
  }
}
