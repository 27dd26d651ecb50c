import { TextInput, type TextInputProps } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import { useSearch } from './use-search';

/** What a `FindInput` asks for, in lower case. */
export const soughtIn = (search: URLSearchParams) => search.get('find')?.trim().toLowerCase() ?? '';

/** Narrows a list as one types. The address has the text as `find`, and the list starts at its first page. */
export function FindInput(input: TextInputProps) {
  const [search, update] = useSearch();
  const applied = search.get('find') ?? '';
  const [typed, setTyped] = useState(applied);
  const written = useRef(applied);
  const write = useDebouncedCallback((find: string) => {
    written.current = find;
    update({ find, page: undefined, after: undefined });
  }, 200);
  useEffect(() => {
    if (applied !== written.current) setTyped((written.current = applied));
  }, [applied]);
  return (
    <TextInput
      type="search"
      size="xs"
      flex="1 1 200px"
      {...input}
      value={typed}
      onChange={({ target }) => {
        setTyped(target.value);
        write(target.value);
      }}
    />
  );
}
