import { Group, NativeSelect, TextInput } from '@mantine/core';
import { useState } from 'react';
import { isUnderWay, stepsOf, type Action, type Plan } from '../api/decisions';
import { number, words } from '../format';
import { DataTable } from '../ui/data-table';
import { Hint, Panel } from '../ui/page';
import { Empty } from '../ui/states';
import { ACTION_LOOKS } from '../ui/status';
import { useSearch } from '../ui/use-search';
import { describeAction, ranges } from './describe';
import { Particulars, StepProgress } from './step-details';
import { Tally } from './tally';
import { useLivePlan } from './use-live-plan';

const STEPS_PER_PAGE = 15;
/** A longer plan changes too often to be read again at each change. */
const MOST_LIVE_STEPS = 300;

type Step = Action & { readonly place: number };

function waitOf({ after, status }: Action, byId: ReadonlyMap<string, Step>): string | undefined {
  const earlier = after.flatMap((id) => byId.get(id) ?? []);
  const named = (steps: readonly Step[]) =>
    `${steps.length === 1 ? 'step' : 'steps'} ${ranges(steps.map(({ place }) => place).sort((a, b) => a - b))}`;
  if (status !== 'QUEUED') return earlier.length > 0 ? `After ${named(earlier)}` : undefined;
  const open = earlier.filter((step) => step.status !== 'SUCCEEDED');
  return open.length > 0 ? `Waits for ${named(open)}` : 'Waits for its turn';
}

function Filters({ steps }: { steps: readonly Step[] }) {
  const [search, update] = useSearch();
  const [text, setText] = useState(search.get('find') ?? '');
  const chosen = search.get('status') ?? '';
  const statuses = Object.keys(ACTION_LOOKS).flatMap((value) => {
    const { length } = steps.filter(({ status }) => status === value);
    return length > 0 || value === chosen
      ? { value, label: `${words(value)} (${number(length)})` }
      : [];
  });
  return (
    <Group gap="xs">
      <TextInput
        type="search"
        size="xs"
        flex="1 1 180px"
        maw={320}
        aria-label="Find steps"
        placeholder="Find a workload or a node"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          update({ find: target.value, stepsPage: undefined });
        }}
      />
      <NativeSelect
        size="xs"
        aria-label="Status of the steps"
        data={[{ value: '', label: `Any status (${number(steps.length)})` }, ...statuses]}
        value={chosen}
        onChange={({ target }) => update({ status: target.value, stepsPage: undefined })}
      />
    </Group>
  );
}

export function StepsPanel({ plan }: { plan: Plan }) {
  const [search] = useSearch();
  const steps = stepsOf(plan).map((action, at): Step => ({ ...action, place: at + 1 }));
  useLivePlan(plan.id, steps.length <= MOST_LIVE_STEPS && steps.some(isUnderWay));
  if (steps.length === 0) return null;

  const byId = new Map(steps.map((step) => [step.id, step]));
  const [status, text = ''] = [search.get('status'), search.get('find')?.trim().toLowerCase()];
  const found = steps.filter(
    (step) =>
      (!status || step.status === status) && describeAction(step).toLowerCase().includes(text),
  );
  return (
    <Panel title="Steps" actions={<Tally actions={steps} />}>
      {(steps.length > STEPS_PER_PAGE || status || text) && <Filters steps={steps} />}
      {found.length === 0 ? (
        <Empty title="No step matches" />
      ) : (
        <DataTable
          label="Steps"
          rows={found}
          rowKey={({ id }) => id}
          pageSize={STEPS_PER_PAGE}
          pageParam="stepsPage"
          columns={[
            {
              title: 'Step',
              width: 48,
              cell: ({ place }) => <span className="nowrap">{place}</span>,
            },
            {
              title: 'What',
              width: '30%',
              cell: (step) => (
                <>
                  <strong>{describeAction(step)}</strong>
                  <Particulars action={step} />
                  <Hint>{waitOf(step, byId)}</Hint>
                </>
              ),
            },
            { title: 'Progress', width: '28%', cell: (step) => <StepProgress action={step} /> },
            { title: 'Why it was planned', cell: ({ rationale }) => <Hint>{rationale}</Hint> },
          ]}
        />
      )}
    </Panel>
  );
}
