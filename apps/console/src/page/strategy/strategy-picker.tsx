import type { DecisionKind, StrategyInput } from '@berth/client';
import { NativeSelect, Stack } from '@mantine/core';
import { useStrategies } from '../api/strategies';
import { Hint } from '../ui/page';
import { Loaded } from '../ui/states';
import { optionFields } from './option-fields';
import { OptionInput } from './option-input';

interface Props {
  kind: DecisionKind;
  value: StrategyInput | undefined;
  onChange: (value: StrategyInput | undefined) => void;
  /** What choosing none is called. */
  noneLabel?: string;
  /** What choosing none comes to. When it is known, its options are there to be changed. */
  usual?: StrategyInput;
}

export function StrategyPicker({ kind, value, onChange, noneLabel, usual }: Props) {
  const shown = value ?? usual;
  const options = (shown?.options ?? {}) as Record<string, unknown>;
  return (
    <Loaded query={useStrategies()} rows={2}>
      {(strategies) => {
        const strategy = strategies.find(({ name }) => name === shown?.name);
        const none = `${noneLabel ?? "The policy's"}${usual ? ` (${usual.name})` : ''}`;
        return (
          <Stack gap="sm">
            <Stack gap={4}>
              <NativeSelect
                label="Strategy"
                data={[
                  { value: '', label: none },
                  ...strategies.filter(({ kinds }) => kinds.includes(kind)).map(({ name }) => name),
                ]}
                value={value?.name ?? ''}
                // With no options the server might take the policy's, and not the defaults shown.
                onChange={({ target }) =>
                  onChange(target.value ? { name: target.value, options: {} } : undefined)
                }
              />
              {strategy?.description && <Hint>{strategy.description}</Hint>}
            </Stack>
            {strategy &&
              optionFields(strategy.optionsSchema).map((field) => (
                <OptionInput
                  key={`${strategy.name} ${field.name}`}
                  field={field}
                  value={options[field.name] ?? field.default}
                  onChange={(changed) =>
                    onChange({
                      name: strategy.name,
                      options: { ...options, [field.name]: changed },
                    })
                  }
                />
              ))}
          </Stack>
        );
      }}
    </Loaded>
  );
}
