import { NativeSelect, type NativeSelectProps } from '@mantine/core';

export type Option = { value: string; label: string };

interface Props extends Omit<NativeSelectProps, 'data' | 'value' | 'onChange'> {
  options: readonly (Option | string)[] | undefined;
  /** What choosing nothing is called, where that is allowed. */
  none?: string;
  value: string;
  onChange: (value: string) => void;
}

/** A value from the address is shown even if it is not on offer, so that the field never says something else. */
export function Choice({ options = [], none, value, onChange, ...select }: Props) {
  const data = [
    ...(none === undefined ? [] : [{ value: '', label: none }]),
    ...options.map((one) => (typeof one === 'string' ? { value: one, label: one } : one)),
  ];
  if (!data.some((one) => one.value === value)) data.push({ value, label: value });
  return (
    <NativeSelect
      {...select}
      data={data}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

export const optionsOf = (labels: Record<string, string>): Option[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));
