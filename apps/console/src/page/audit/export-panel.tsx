import { Button, Group, Stack } from '@mantine/core';
import { useThrottledState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { fetchExport } from '../api/export';
import { mib, number } from '../format';
import { Choice, optionsOf } from '../ui/choice';
import { Form, type Typed } from '../ui/form';
import { Hint, Panel } from '../ui/page';
import { periodIn } from '../ui/period';
import { PeriodFields } from '../ui/period-fields';
import { saveFile } from '../ui/save-file';
import { ErrorNotice } from '../ui/states';

const CONTENTS = { events: 'Every event', decisions: 'Decisions', placements: 'Placed workloads' };
const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

const size = (bytes: number) =>
  bytes < 2 ** 20 ? `${number(Math.ceil(bytes / 1024))} KiB` : mib(bytes / 2 ** 20);

/** With a tenant, it exports that tenant's placements. */
export function ExportPanel({ clusterId, tenant }: { clusterId?: string; tenant?: string }) {
  const [typed, setTyped] = useState<Typed>({
    of: tenant ? 'placements' : 'events',
    format: 'csv',
  });
  const type = (changes: Typed) => setTyped((old) => ({ ...old, ...changes }));
  const { of = '', format = '' } = typed;
  const [bytes, setBytes] = useThrottledState(0, 200);
  const download = useMutation({
    async mutationFn({ signal }: AbortController) {
      setBytes(0);
      const file = await fetchExport(
        { of, format, clusterId, tenant, ...periodIn(typed) },
        signal,
        setBytes,
      );
      const name = `berth-${of}.${format}`;
      saveFile(name, file);
      return `Downloaded ${name}, ${size(file.size)}.`;
    },
  });
  const running = download.variables;
  useEffect(() => () => running?.abort(), [running]);
  return (
    <Panel
      title={tenant ? 'Export its placements' : 'Export'}
      hint="Oldest first. With no dates, all of the history."
    >
      <Form onSubmit={() => download.mutate(new AbortController())}>
        <Stack gap="sm">
          <div className="fields">
            {!tenant && (
              <Choice
                label="Content"
                options={optionsOf(CONTENTS)}
                value={of}
                onChange={(next) => type({ of: next })}
              />
            )}
            <Choice
              label="Format"
              options={optionsOf(FORMATS)}
              value={format}
              onChange={(next) => type({ format: next })}
            />
            <PeriodFields typed={typed} onChange={type} />
          </div>
          <Group gap="xs">
            <Button variant="filled" type="submit" loading={download.isPending}>
              Download
            </Button>
            {download.isPending && (
              <>
                <Button onClick={() => download.reset()}>Stop</Button>
                <Hint>{size(bytes)} so far. Stay on this page.</Hint>
              </>
            )}
            <div role="status">{download.data && <Hint>{download.data}</Hint>}</div>
          </Group>
          <ErrorNotice error={download.error} />
        </Stack>
      </Form>
    </Panel>
  );
}
