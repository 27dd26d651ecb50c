import { Button, Skeleton, Stack, Text } from '@mantine/core';
import { Inbox, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import { codeOf, isOutage, mayPass } from '../api/errors';
import { Notice } from './status';

const TITLES: Record<string, string> = {
  FORBIDDEN: 'This token may not do that.',
  BAD_USER_INPUT: 'Check the input.',
  NOT_FOUND: 'Not found.',
  CONFLICT: 'Not possible now.',
  STALE_SNAPSHOT: "The cluster's state is out of date.",
  OVERLOADED: 'Berth is busy.',
};

export function ErrorNotice({ error, retry }: { error: Error | null; retry?: () => unknown }) {
  if (!error) return null;
  const code = codeOf(error) ?? '';
  const forbidden = code === 'FORBIDDEN';
  const title = TITLES[code] ?? (isOutage(error) ? 'Berth did not answer.' : 'That failed.');
  const action = retry && (mayPass(error) || !TITLES[code]) && (
    <Button size="compact-xs" onClick={() => void retry()}>
      Try again
    </Button>
  );
  return (
    <Notice
      role="alert"
      tone={forbidden ? 'warn' : 'bad'}
      icon={forbidden ? Lock : undefined}
      title={title}
      action={action}
    >
      {error.message}
    </Notice>
  );
}

export function Loading({ rows = 4 }: { rows?: number }) {
  return (
    <Stack gap="xs" role="status" aria-label="Loading">
      {Array.from({ length: rows }, (_, row) => (
        <Skeleton key={row} height={22} width={row % 3 === 2 ? '60%' : '100%'} />
      ))}
    </Stack>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <Stack align="center" gap={4} py="xl" ta="center">
      <Inbox size={28} strokeWidth={1.5} color="var(--muted)" />
      <Text fw={600}>{title}</Text>
      <Text component="div" size="sm" c="dimmed" maw={480}>
        {children}
      </Text>
    </Stack>
  );
}

export interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  rows?: number;
  /** Shown in place of null, or of a list with nothing in it. */
  empty?: ReactNode;
  children: (data: NonNullable<Data>) => ReactNode;
}

/** A query's loading and error states. In an outage, which has its banner, the last data stays. */
export function Loaded<Data>({ query, rows, empty, children }: LoadedProps<Data>) {
  const { data, error, refetch } = query;
  if (data === undefined) {
    return error ? <ErrorNotice error={error} retry={refetch} /> : <Loading rows={rows} />;
  }
  return (
    <>
      {error && !isOutage(error) && <ErrorNotice error={error} retry={refetch} />}
      {data === null || (empty && Array.isArray(data) && data.length === 0)
        ? empty
        : children(data)}
    </>
  );
}

interface MoreProps {
  query: {
    hasNextPage: boolean;
    isFetchingNextPage: boolean;
    isFetchNextPageError?: boolean;
    error?: Error | null;
    fetchNextPage: () => unknown;
  };
  children: ReactNode;
}

/** A failure shows here, since the top of the list is far away by now. */
export function MoreButton({ query, children }: MoreProps) {
  if (!query.hasNextPage) return null;
  return (
    <>
      {query.isFetchNextPageError && <ErrorNotice error={query.error ?? null} />}
      <Button loading={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        {children}
      </Button>
    </>
  );
}
