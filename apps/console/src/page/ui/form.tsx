import type { ComponentProps } from 'react';

/** What a form's named fields hold. */
export type Typed = Record<string, string>;

export const typedIn = (form: HTMLFormElement) => Object.fromEntries(new FormData(form)) as Typed;

/** Undefined for a number field that is left empty. */
export const numberIn = (typed: string | undefined) => (typed?.trim() ? Number(typed) : undefined);

type Props = Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: (typed: Typed) => void };

/** Unlike React's `action`, it leaves the fields as they are once it is submitted. */
export function Form({ onSubmit, ...form }: Props) {
  return (
    <form
      {...form}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(typedIn(event.currentTarget));
      }}
    />
  );
}
