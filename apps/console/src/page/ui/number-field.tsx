import { TextInput, type TextInputProps } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import { useEffect, useRef } from 'react';
import { problemWithNumber, type NumberRules } from './typed-number';

type Own = 'value' | 'defaultValue' | 'onChange' | keyof NumberRules;

interface Props extends NumberRules, Omit<TextInputProps, Own> {
  /** The text, which need not be a number. */
  value?: string;
  defaultValue?: string;
  onChange?: (typed: string) => void;
}

/** It keeps what was typed. If that breaks a rule it says so, and its form cannot be submitted. */
export function NumberField({ whole, min, max, value, defaultValue, onChange, ...input }: Props) {
  const [typed, setTyped] = useUncontrolled({ value, defaultValue, finalValue: '', onChange });
  const field = useRef<HTMLInputElement>(null);
  const problem = problemWithNumber(typed, { whole, min, max });
  useEffect(() => field.current?.setCustomValidity(problem ?? ''), [problem]);
  return (
    <TextInput
      withAsterisk={false}
      autoComplete="off"
      {...input}
      ref={field}
      // A phone's keypad for decimals has no minus sign, and in some countries no point.
      inputMode={whole && (min ?? -1) >= 0 ? 'numeric' : undefined}
      pattern={input.required ? String.raw`.*\S.*` : undefined}
      value={typed}
      error={problem ?? input.error}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
}
