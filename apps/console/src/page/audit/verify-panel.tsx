import type { Selected, Verification as FullVerification } from '@berth/client';
import { Button, FileInput, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { ALL } from '../api/queries';
import { berth } from '../api/session';
import { dateTime, number, plural } from '../format';
import { DataTable } from '../ui/data-table';
import { Hint, Panel } from '../ui/page';
import { saveFile } from '../ui/save-file';
import { ErrorNotice } from '../ui/states';
import { Notice, Tag } from '../ui/status';
import { headsFile, headsIn } from './heads';

const VERIFICATION = { intact: true, logs: { ...ALL, head: ALL, problems: ALL } } as const;
type Verification = Selected<FullVerification, typeof VERIFICATION>;
type Log = Verification['logs'][number];

/** It reads the whole history. */
const PATIENCE = { timeoutSeconds: 3600 };

const nameOf = ({ clusterId }: Log) => clusterId ?? 'The log of tokens';

function Outcome({ intact, logs, at }: Verification & { at: number }) {
  if (!intact) {
    const count = logs.reduce((sum, { problemCount }) => sum + problemCount, 0);
    return (
      <Notice role="alert" tone="bad" title="The history is not intact.">
        The check found {plural(count, 'problem')}. Keep the database and its backups as they are.
      </Notice>
    );
  }
  const unvouched = logs.filter(({ keptHeadsMatched }) => keptHeadsMatched === 0).length;
  return (
    <Notice role="status" tone="good" title={`The history was intact at ${dateTime(at)}.`}>
      {unvouched > 0 &&
        `No kept head vouches for ${plural(unvouched, 'log')}, so a rewrite of a whole log would not show. Save the heads where the database's owner cannot change them, and give them next time.`}
    </Notice>
  );
}

function Logs({ logs }: { logs: readonly Log[] }) {
  const problems = logs.flatMap((log) => log.problems.map(({ message }) => ({ log, message })));
  return (
    <>
      {problems.length > 0 && (
        <DataTable
          label="Problems"
          rows={problems}
          pageSize={10}
          columns={[
            { title: 'Log', cell: ({ log }) => nameOf(log) },
            { title: 'Problem', cell: ({ message }) => message },
          ]}
        />
      )}
      <DataTable
        label="Logs"
        rows={logs.toSorted((a, b) => b.problemCount - a.problemCount)}
        pageSize={10}
        columns={[
          {
            title: 'Log',
            cell: (log) => (
              <>
                {nameOf(log)}
                {log.prunedThrough > 0 && (
                  <Hint>Retention has cut it through entry {number(log.prunedThrough)}</Hint>
                )}
              </>
            ),
          },
          {
            title: 'Result',
            cell: ({ problemCount }) =>
              problemCount > 0 ? (
                <Tag tone="bad">{plural(problemCount, 'problem')}</Tag>
              ) : (
                <Tag tone="good">Intact</Tag>
              ),
          },
          { title: 'Entries', numeric: true, cell: ({ entries }) => number(entries) },
          { title: 'Snapshots', numeric: true, cell: ({ snapshots }) => number(snapshots) },
          {
            title: 'Heads matched',
            numeric: true,
            cell: ({ keptHeadsMatched }) => number(keptHeadsMatched),
          },
        ]}
      />
    </>
  );
}

export function VerifyPanel({ clusterId }: { clusterId: string | undefined }) {
  const [file, setFile] = useState<File | null>(null);
  const verify = useMutation({
    async mutationFn() {
      const __args = { clusterId, heads: file && headsIn(await file.text(), clusterId) };
      return (await berth().query({ verifyHistory: { __args, ...VERIFICATION } }, PATIENCE))
        .verifyHistory;
    },
  });
  const result = verify.data;
  const saveHeads = () =>
    saveFile('berth-heads.json', headsFile(result!.logs.map(({ head }) => head)));
  return (
    <Panel
      title="Verify the history"
      hint="Each entry's hash covers all before it, so a change or a gap shows."
    >
      <FileInput
        label="Heads that you saved earlier"
        description="A head is where a log ended. With these, even a rewrite of a whole log shows."
        placeholder="Choose a file, if you have one"
        accept=".json"
        clearable
        clearButtonProps={{ 'aria-label': 'Remove the file' }}
        value={file}
        onChange={(chosen) => {
          setFile(chosen);
          verify.reset();
        }}
      />
      <Group gap="xs">
        <Button variant="filled" loading={verify.isPending} onClick={() => verify.mutate()}>
          Verify
        </Button>
        {result?.intact && <Button onClick={saveHeads}>Save the heads</Button>}
        {verify.isPending && <Hint>It reads the whole history, which can take minutes.</Hint>}
      </Group>
      <ErrorNotice error={verify.error} />
      {result && (
        <>
          <Outcome {...result} at={verify.submittedAt} />
          <Logs logs={result.logs} />
        </>
      )}
    </Panel>
  );
}
