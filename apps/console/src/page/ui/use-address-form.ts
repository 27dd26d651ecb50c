import { useDebouncedCallback } from '@mantine/hooks';
import { useEffect, useState } from 'react';
import { NavigationType, useLocation, useNavigationType, useSearchParams } from 'react-router';
import { fieldsIn } from './use-search';

const BY_TYPING = 'typed';

/**
 * A form that the address follows as it is typed in. `asked` is what the address says, and `typed` runs a
 * moment ahead of it. Any other change of the address, such as Back or a link, sets the form.
 */
export function useAddressForm<Key extends string>(defaults: Record<Key, string>) {
  type Fields = Record<Key, string>;
  const [search, setSearch] = useSearchParams();
  const asked = fieldsIn(search, defaults);
  const [draft, setDraft] = useState<Fields>();

  // The defaults are written out too, since another reader's may differ.
  const addressOf = (fields: Fields) =>
    new URLSearchParams(
      Object.entries<string>(fields).filter(([key, value]) => value || defaults[key as Key]),
    ).toString();
  const write = useDebouncedCallback((address: string, page: string) => {
    // The reader may have left for a page that is not drawn yet.
    if (window.location.pathname === page) setSearch(address, { replace: true, state: BY_TYPING });
  }, 120);

  const location = useLocation();
  const isTyped = useNavigationType() === NavigationType.Replace && location.state === BY_TYPING;
  const [seenKey, setSeenKey] = useState(location.key);
  if (seenKey !== location.key) {
    setSeenKey(location.key);
    if (!isTyped) setDraft(undefined);
  }

  const typed = draft ?? asked;
  const [address, written] = [addressOf(typed), search.toString()];
  useEffect(() => {
    if (address !== written) write(address, window.location.pathname);
    return () => write.cancel();
  }, [address, written, write]);

  return {
    asked,
    typed,
    isAhead: address !== addressOf(asked),
    change: (changes: Partial<Fields>) => setDraft((old) => ({ ...(old ?? asked), ...changes })),
  };
}
