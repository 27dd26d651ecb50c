import { Checkbox, MultiSelect, NativeSelect, TagsInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import type { PlanChoices } from '../../api/plan-choices';
import { useRead } from '../../api/queries';
import { naturalOrder } from '../../format';
import { NumberField } from '../../ui/number-field';
import { joinList, splitList, textOf, type Choice, type Field, type Values } from './fields';

interface Props {
  clusterId: string;
  cluster: PlanChoices;
  field: Field;
  values: Values;
  onChange: (text: string) => void;
}

/** The address may name what is not on offer. That shows as it is, and the server judges it. */
function withChosen(choices: readonly Choice[], chosen: readonly string[]): Choice[] {
  const unknown = chosen.filter((one) => !choices.some(({ value }) => value === one));
  return [...unknown.map((value) => ({ value, label: value })), ...choices];
}

const captionOf = ({ label, description }: Field) => ({ label, description });

function WorkloadsInput({ clusterId, field, values, onChange }: Props) {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim(), 250);
  const __args = { clusterId, filter: { search }, first: 10 };
  const found = useRead(
    { workloads: { __args, nodes: { name: true } } },
    { enabled: search !== '' },
  );
  const chosen = splitList(textOf(field, values));
  return (
    <TagsInput
      {...captionOf(field)}
      placeholder={chosen.length > 0 ? undefined : field.whenEmpty}
      data={[...new Set(found.data?.nodes.map(({ name }) => name))]}
      searchValue={typed}
      onSearchChange={setTyped}
      value={chosen}
      onChange={(names) => onChange(joinList(names))}
    />
  );
}

function ListInput({ cluster, field, values, onChange }: Props) {
  const chosen = splitList(textOf(field, values));
  const choices =
    field.control === 'nodes'
      ? cluster.nodes.map(({ id, name }) => ({ value: id, label: name }))
      : [...new Set(cluster.storages.map(({ id }) => id))].map((id) => ({ value: id, label: id }));
  choices.sort((a, b) => naturalOrder(a.label, b.label));
  return (
    <MultiSelect
      {...captionOf(field)}
      placeholder={chosen.length > 0 ? undefined : (field.whenEmpty ?? 'Choose at least one')}
      searchable
      limit={50}
      nothingFoundMessage="Nothing matches"
      data={withChosen(choices, chosen)}
      value={chosen}
      onChange={(ids) => onChange(joinList(ids))}
    />
  );
}

export function FieldInput(props: Props) {
  const { cluster, field, values, onChange } = props;
  const text = textOf(field, values);
  const required = field.whenEmpty === undefined;
  switch (field.control) {
    case 'number':
      return (
        <NumberField
          {...captionOf(field)}
          {...field.rules}
          required={required}
          placeholder={field.whenEmpty}
          value={text}
          onChange={onChange}
        />
      );
    case 'flag':
      return (
        <Checkbox
          {...captionOf(field)}
          checked={text === 'true'}
          onChange={({ target }) => onChange(target.checked ? 'true' : '')}
        />
      );
    case 'choice':
    case 'either':
      return (
        <NativeSelect
          {...captionOf(field)}
          data={[
            { value: '', label: field.whenEmpty ?? 'Choose one' },
            ...withChosen(field.choices(cluster, values), text ? [text] : []),
          ]}
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      );
    case 'workloads':
      return <WorkloadsInput {...props} />;
    case 'nodes':
    case 'storages':
      return <ListInput {...props} />;
  }
}
