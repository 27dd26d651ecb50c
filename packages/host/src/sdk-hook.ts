// A plugin that imports @berth/sdk or @berth/scoring gets Berth's own copy. So it need not install
// one, and its secrets and errors are of the classes that Berth looks for.
import module from 'node:module';
import { resolve as resolveModule } from 'import-meta-resolve';

const PACKAGES = ['@berth/sdk', '@berth/scoring'];

let lent = false;

export function lendSdk(): void {
  if (lent) return;
  lent = true;
  const urls = PACKAGES.map((name) => [name, resolveModule(name, import.meta.url)]);
  const hook = `const urls = new Map(${JSON.stringify(urls)});
    export const resolve = (specifier, context, next) =>
      urls.has(specifier) ? { url: urls.get(specifier), shortCircuit: true } : next(specifier, context);`;
  module.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
