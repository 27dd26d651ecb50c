// A plugin that imports @berth/sdk gets Berth's own copy. So it need not install one, and its
// secrets and errors are of the classes that Berth looks for.
import module from 'node:module';
import { resolve as resolveModule } from 'import-meta-resolve';

let lent = false;

export function lendSdk(): void {
  if (lent) return;
  lent = true;
  const url = JSON.stringify(resolveModule('@berth/sdk', import.meta.url));
  const hook = `export const resolve = (specifier, context, next) =>
    specifier === '@berth/sdk' ? { url: ${url}, shortCircuit: true } : next(specifier, context);`;
  module.register(`data:text/javascript,${encodeURIComponent(hook)}`);
}
