// Where Berth is on this host. Other programs, and other Berths, may share the host under other paths.
let root = '/';

/** Both pages have their script one folder below the root. */
export function findRoot(scriptUrl: string): void {
  root = new URL('..', scriptUrl).pathname;
}

/** The path of one of Berth's addresses, such as `graphql`, with the server's path prefix. */
export const pathTo = (address: string) => root + address;

/** The part of a browser's storage that belongs to this Berth. */
function scoped(storage: () => Storage) {
  const scope = () => (root === '/' ? '' : root);
  return {
    getItem: (key: string) => storage().getItem(scope() + key),
    setItem: (key: string, value: string) => storage().setItem(scope() + key, value),
    removeItem: (key: string) => storage().removeItem(scope() + key),
    keysUnder: (family: string) =>
      Object.keys(storage())
        .filter((key) => key.startsWith(scope() + family))
        .map((key) => key.slice(scope().length)),
  };
}

export const tabStorage = scoped(() => sessionStorage);
export const sharedStorage = scoped(() => localStorage);

export function readJson<Value>(key: string): Value | undefined {
  return (JSON.parse(tabStorage.getItem(key) ?? 'null') as Value | null) ?? undefined;
}
