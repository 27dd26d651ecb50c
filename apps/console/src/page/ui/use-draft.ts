import { useState } from 'react';
import { useLocation } from 'react-router';

/** What a form holds until it is applied. It starts again from the address whenever that is set, as by Back. */
export function useDraft<Fields extends object>(applied: Fields) {
  const { key } = useLocation();
  const [draft, setDraft] = useState<{ key: string; changes: Partial<Fields> }>();
  if (draft && draft.key !== key) setDraft(undefined);
  const change = (changes: Partial<Fields>) =>
    setDraft((old) => ({ key, changes: { ...old?.changes, ...changes } }));
  return [{ ...applied, ...draft?.changes }, change] as const;
}
