import { Group, Stack, Text, Title } from '@mantine/core';
import { useId, type ReactNode } from 'react';

interface PageProps {
  title: string;
  badge?: ReactNode;
  lead?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, badge, lead, actions, children }: PageProps) {
  return (
    <Stack>
      <title>{`${title} · Berth`}</title>
      <Group justify="space-between" align="flex-start">
        <div>
          <Group gap="sm">
            <Title order={1} fz={title.length > 60 ? 16 : 22} fw={650}>
              {title}
            </Title>
            {badge}
          </Group>
          {lead && (
            <Text size="sm" c="dimmed">
              {lead}
            </Text>
          )}
        </div>
        <Group className="actions" gap="xs">
          {actions}
        </Group>
      </Group>
      {children}
    </Stack>
  );
}

interface PanelProps {
  title: ReactNode;
  hint?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Panel({ title, hint, actions, className = '', children }: PanelProps) {
  const titleId = useId();
  return (
    <Stack component="section" gap="sm" className={`panel ${className}`} aria-labelledby={titleId}>
      <Group justify="space-between" align="flex-start" gap="xs">
        <div>
          <Title id={titleId} order={2} fz={15} fw={600}>
            {title}
          </Title>
          {hint && <Hint>{hint}</Hint>}
        </div>
        {actions && (
          <Group className="actions" gap="xs">
            {actions}
          </Group>
        )}
      </Group>
      {children}
    </Stack>
  );
}

export function Subheading({ children }: { children: ReactNode }) {
  return (
    <Title order={3} fz={13} fw={600}>
      {children}
    </Title>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text component="div" size="xs" c="dimmed">
      {children}
    </Text>
  );
}

/** Labelled figures in a row. One that is null or undefined is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  return (
    <dl className="facts">
      {Object.entries(of)
        .filter(([, value]) => value != null)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function JsonDetails({ label, value }: { label: string; value: unknown }) {
  return (
    <details>
      <summary>{label}</summary>
      <pre className="json" tabIndex={0}>
        {JSON.stringify(value, null, 2)}
      </pre>
    </details>
  );
}
