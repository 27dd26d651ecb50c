import { Button, Group, MultiSelect, Select, Stack } from '@mantine/core';
import type { Node } from '../api/clusters';
import { number } from '../format';
import { joinList, splitList } from '../plan/request/fields';
import { Form } from '../ui/form';
import { NumberField } from '../ui/number-field';
import { useDraft } from '../ui/use-draft';
import type { Question } from './question';

interface Props {
  nodes: readonly Node[];
  asked: Question;
  onAsk: (question: Question) => void;
}

export function ScenarioForm({ nodes, asked, onAsk }: Props) {
  const [typed, change] = useDraft(asked);
  const picker = {
    searchable: true,
    limit: 50,
    nothingFoundMessage: 'No node matches',
    data: nodes.map(({ id, name }) => ({ value: id, label: name })),
  };
  const fieldFor = (key: keyof Question) => ({
    value: typed[key],
    onChange: (text: string) => change({ [key]: text.trim() }),
  });
  const model = nodes.find(({ id }) => id === typed.like);
  const sizeFrom = (size: number | null | undefined, unit = 1) => ({
    min: 0.001,
    required: !size,
    placeholder: size ? number(size / unit) : undefined,
  });
  return (
    <Form onSubmit={() => onAsk(typed)}>
      <Stack gap="sm">
        <MultiSelect
          {...picker}
          label="Nodes to lose"
          description="They fail at the same time."
          value={splitList(typed.lose)}
          onChange={(ids) => change({ lose: joinList(ids) })}
        />
        <NumberField
          {...fieldFor('growth')}
          label="Growth in percent"
          description="Of every workload's size and use, and of the storages' use."
          placeholder="0"
          min={-99}
          max={900}
        />
        <NumberField {...fieldFor('add')} label="Nodes to add" placeholder="0" whole min={0} />
        {Number(typed.add) > 0 && (
          <>
            <Select
              {...picker}
              label="Copies of"
              description="They get its size, storages, labels and zone."
              placeholder="No node"
              value={typed.like || null}
              onChange={(like) => change({ like: like ?? '' })}
            />
            <Group grow align="flex-start">
              <NumberField
                {...fieldFor('cores')}
                {...sizeFrom(model?.cpuCores)}
                label="Cores of each"
              />
              <NumberField
                {...fieldFor('memory')}
                {...sizeFrom(model?.memoryMiB, 1024)}
                label="GiB of each"
              />
            </Group>
          </>
        )}
        <Button type="submit" size="sm" variant="filled">
          Try it
        </Button>
      </Stack>
    </Form>
  );
}
