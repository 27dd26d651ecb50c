import type { ActionResult } from '@berth/client';
import { Radio, Stack, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { Action } from '../api/decisions';
import { berth } from '../api/session';
import { ChangeForm } from '../ui/dialog';
import { numberIn, type Typed } from '../ui/form';
import { NumberField } from '../ui/number-field';

type Choices = Partial<Record<ActionResult, [label: string, effect: string]>>;

function choicesFor(action: Action): Choices {
  if ('diskId' in action) {
    return {
      SUCCEEDED: ['The disk has moved', 'It counts on its new storage.'],
      FAILED: ['It has not moved', 'The room on the target is freed.'],
    };
  }
  if ('workloadId' in action) {
    return {
      SUCCEEDED: ['The workload has moved', 'It counts on its new node.'],
      FAILED: ['It has not moved', 'The room on the target is freed.'],
    };
  }
  if ('staying' in action) {
    return {
      SUCCEEDED: [
        'The node is serviced',
        'Once it is back it takes work, and the next one begins.',
      ],
      FAILED: ['The service failed', 'The maintenance halts, and the node stays cordoned.'],
    };
  }
  if ('homes' in action) {
    return {
      SUCCEEDED: ['The machine is terminated or switched off', 'The node counts as gone.'],
      FAILED: ['The machine is to stay', 'The node is put back to work.'],
    };
  }
  return {
    SUCCEEDED: ['The nodes were added', 'They count as on their way until a snapshot shows them.'],
    OUT_OF_CAPACITY: ['Sold out, or over quota', 'The flavor cools down, and Berth may fall back.'],
    FAILED: ['It failed for another reason', 'There is no cooldown and no fallback.'],
  };
}

export function ReportForm({ action }: { action: Action }) {
  const [result, setResult] = useState<ActionResult>();
  const change = (typed: Typed) => {
    const [reason, delivered] = [typed.reason || null, numberIn(typed.delivered)];
    const __args = { id: action.id, result: result!, reason, delivered };
    return berth().mutate({ reportAction: { __args, id: true } });
  };
  return (
    <ChangeForm submit="Send the report" change={change} disabled={!result}>
      <Radio.Group
        label="What happened?"
        value={result ?? null}
        onChange={(value) => setResult(value as ActionResult)}
      >
        <Stack gap="xs" mt="xs">
          {Object.entries(choicesFor(action)).map(([value, [label, effect]]) => (
            <Radio key={value} value={value} label={label} description={effect} />
          ))}
        </Stack>
      </Radio.Group>
      {'count' in action && (
        <NumberField
          name="delivered"
          label="Nodes delivered"
          description="Fewer than were ordered counts as sold out, unless it failed for another reason."
          placeholder={String(result === 'SUCCEEDED' ? action.count : 0)}
          min={0}
          max={action.count}
          whole
        />
      )}
      <TextInput name="reason" label="Reason" />
    </ChangeForm>
  );
}
