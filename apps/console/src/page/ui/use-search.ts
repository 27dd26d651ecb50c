import { useSearchParams } from 'react-router';

/** State that lives in the address, so that a reload keeps it and a link shares it. */
export function useSearch({ replace = true } = {}) {
  const [search, setSearch] = useSearchParams();
  const update = (changes: Record<string, string | undefined>) => {
    // From the address itself, since two changes may come before the next render.
    const next = new URLSearchParams(location.search);
    for (const [key, value] of Object.entries(changes)) {
      if (value) next.set(key, value);
      else next.delete(key);
    }
    setSearch(next, { replace });
  };
  return [search, update] as const;
}

/** These parameters, each with its default where the address lacks it. */
export function fieldsIn<Key extends string>(
  search: URLSearchParams,
  defaults: Record<Key, string>,
): Record<Key, string> {
  const entries = Object.entries<string>(defaults).map(([key, usual]) => [
    key,
    search.get(key) ?? usual,
  ]);
  return Object.fromEntries(entries) as Record<Key, string>;
}

/** The value if it is one of the choices, and otherwise the first of them. */
export function oneOf<Choice extends string>(
  choices: readonly [Choice, ...Choice[]],
  value: string | null,
): Choice {
  return choices.find((choice) => choice === value) ?? choices[0];
}
