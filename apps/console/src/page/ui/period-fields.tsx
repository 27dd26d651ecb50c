import { Input, TextInput } from '@mantine/core';
import type { Typed } from './form';
import { ENDS, periodIn, problemWithPeriod } from './period';

interface Props {
  typed: Typed;
  onChange: (changes: Typed) => void;
  size?: 'xs' | 'sm';
}

/** Each end has a date and a time of its own, since a `datetime-local` with no time has no value. */
export function PeriodFields({ typed, onChange, size = 'sm' }: Props) {
  const problem = problemWithPeriod(periodIn(typed));
  const bound = (name: string) => ({
    size,
    value: typed[name] ?? '',
    onChange: ({ target }: { target: HTMLInputElement }) => onChange({ [name]: target.value }),
  });
  return (
    <div className="period">
      {Object.entries(ENDS).map(([end, label]) => (
        <div key={end} className="period-end">
          <TextInput
            {...bound(`${end}Date`)}
            ref={(input) => input?.setCustomValidity((end === 'to' && problem) || '')}
            type="date"
            label={label}
            max="9999-12-31"
            required={Boolean(typed[`${end}Time`])}
            withAsterisk={false}
          />
          <TextInput {...bound(`${end}Time`)} type="time" aria-label={`${label}, time of day`} />
        </div>
      ))}
      {problem && <Input.Error role="alert">{problem}</Input.Error>}
    </div>
  );
}
