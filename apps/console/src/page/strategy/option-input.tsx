import { Group, Input, NativeSelect, Slider, TextInput } from '@mantine/core';
import { useId, useState } from 'react';
import { words } from '../format';
import { numberIn } from '../ui/form';
import { NumberField } from '../ui/number-field';
import { problemWithNumber } from '../ui/typed-number';
import type { OptionField, Range } from './option-fields';

interface Props {
  field: OptionField;
  value: unknown;
  /** Undefined leaves the option out. */
  onChange: (value: unknown) => void;
}

const captionOf = ({ name, title, description, required }: OptionField) => ({
  label: title ?? words(name),
  description,
  required,
});

function NumberOption({ field, value, onChange, range }: Props & { range: Range }) {
  const id = useId();
  const current = typeof value === 'number' ? value : undefined;
  // The text may be empty, or "0.", or no number at all. It stays until the value changes by other means.
  const [draft, setDraft] = useState<{ text: string; value: number | undefined }>();
  const text = draft && draft.value === current ? draft.text : String(current ?? '');
  function type(typed: string) {
    const isNumber = problemWithNumber(typed, {}) === undefined;
    const usual = typeof field.default === 'number' ? field.default : undefined;
    setDraft({ text: typed, value: isNumber ? (numberIn(typed) ?? usual) : current });
    if (isNumber) onChange(numberIn(typed));
  }
  const caption = captionOf(field);
  return (
    <Input.Wrapper {...caption} id={id}>
      <Group gap="sm" mt={4} wrap="nowrap">
        <Slider
          {...range}
          flex={1}
          size="sm"
          label={null}
          thumbLabel={caption.label}
          value={Math.min(Math.max(current ?? range.min, range.min), range.max)}
          onChange={onChange}
        />
        <NumberField
          id={id}
          size="xs"
          w={100}
          placeholder={typeof field.default === 'number' ? String(field.default) : undefined}
          value={text}
          onChange={type}
        />
      </Group>
    </Input.Wrapper>
  );
}

function JsonOption({ field, value, onChange }: Props) {
  const [invalid, setInvalid] = useState(false);
  return (
    <TextInput
      {...captionOf(field)}
      placeholder="JSON"
      defaultValue={JSON.stringify(value)}
      error={invalid && 'This is not valid JSON, so the last valid value still counts.'}
      onChange={({ target }) => {
        try {
          onChange(target.value.trim() ? JSON.parse(target.value) : undefined);
          target.setCustomValidity('');
        } catch {
          target.setCustomValidity('Enter valid JSON.');
        }
        setInvalid(target.validity.customError);
      }}
    />
  );
}

export function OptionInput(props: Props) {
  const { field, value, onChange } = props;
  switch (field.control) {
    case 'number':
      return <NumberOption {...props} range={field.range} />;
    case 'json':
      return <JsonOption {...props} />;
    case 'text':
      return (
        <TextInput
          {...captionOf(field)}
          value={typeof value === 'string' ? value : ''}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    case 'choice':
      return (
        <NativeSelect
          {...captionOf(field)}
          data={[
            ...(field.default === undefined ? [{ value: '', label: 'Not set' }] : []),
            ...field.choices.map((choice) => ({
              value: JSON.stringify(choice),
              label: typeof choice === 'string' ? choice : JSON.stringify(choice),
            })),
          ]}
          value={JSON.stringify(value) ?? ''}
          onChange={({ target }) => onChange(target.value ? JSON.parse(target.value) : undefined)}
        />
      );
  }
}
