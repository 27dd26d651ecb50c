import { Button, Group, Text } from '@mantine/core';
import { Link, useLocation } from 'react-router';
import type { Finding } from '../api/findings';
import { useIsOperator } from '../api/viewer';
import { number, shorten } from '../format';
import { paths } from '../paths';
import { usePages } from '../ui/data-table';
import { Hint } from '../ui/page';
import { Tag, type Tone } from '../ui/status';
import { Ago } from '../ui/time';
import { describeFinding } from './fixes';
import { byKind } from './grouping';

export const SEVERITIES: Record<Finding['severity'], [Tone, string]> = {
  CRITICAL: ['bad', 'Critical'],
  WARNING: ['warn', 'Warning'],
  INFO: ['busy', 'Notice'],
};

const MOST_ALIKE = 20;

/** The server puts commands between backticks. */
function Advice({ text }: { text: string | null }) {
  const parts = text?.split('`') ?? [];
  return <Hint>{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</Hint>;
}

function Fixes({ finding, most }: { finding: Finding; most?: number }) {
  const isOperator = useIsOperator();
  const { pathname } = useLocation();
  const fixes = describeFinding(finding).fixes.filter(
    ({ isChange, to }) => (isOperator || !isChange) && to !== pathname,
  );
  return (
    <div className="finding-fixes">
      {fixes.slice(0, most).map(({ label, to }) => (
        <Button key={label} component={Link} to={to} size="compact-sm" fz="xs">
          {label}
        </Button>
      ))}
    </div>
  );
}

interface Look {
  /** Names each finding's cluster. */
  withCluster?: boolean;
  /** They are a scenario's, so there is nothing to mend yet. */
  supposed?: boolean;
}

function Alike({ findings, supposed }: Look & { findings: readonly Finding[] }) {
  return (
    <details className="finding-alike">
      <summary>{number(findings.length)} more like this</summary>
      <ul className="rows">
        {findings.slice(0, MOST_ALIKE).map((finding, at) => (
          <li key={finding.id ?? at} className="finding">
            <span>{finding.message}</span>
            {!supposed && <Fixes finding={finding} most={1} />}
          </li>
        ))}
      </ul>
      {findings.length > MOST_ALIKE && (
        <Hint>
          {number(findings.length - MOST_ALIKE)} more are not listed.{' '}
          {!supposed && "Each node's own panel has those that are about it."}
        </Hint>
      )}
    </details>
  );
}

function FindingRow({ alike, withCluster, supposed }: Look & { alike: readonly Finding[] }) {
  const [first, ...others] = alike as [Finding, ...Finding[]];
  const { clusterId, severity, message, since } = first;
  const { title, advice } = describeFinding(first);
  const [tone, label] = SEVERITIES[severity];
  return (
    <li className="finding">
      <div>
        <Group gap="2px 8px" mb={2}>
          <Tag tone={tone}>{label}</Tag>
          <Text span size="sm" fw={650}>
            {title}
          </Text>
          {withCluster && (
            <Link to={paths.cluster(clusterId)} title={clusterId}>
              {shorten(clusterId, 40)}
            </Link>
          )}
          {since && (
            <Hint>
              <Ago at={since} />
            </Hint>
          )}
        </Group>
        {message}
        {!supposed && <Advice text={advice} />}
      </div>
      {!supposed && <Fixes finding={first} />}
      {others.length > 0 && <Alike findings={others} supposed={supposed} />}
    </li>
  );
}

type Props = Look & { findings: readonly Finding[]; pageSize: number };

export function FindingList({ findings, pageSize, ...look }: Props) {
  const { shown, pager } = usePages([...byKind(findings)], pageSize, 'findingsPage');
  return (
    <div>
      <ul className="rows" aria-label="Findings">
        {shown.map(([key, alike]) => (
          <FindingRow key={key} alike={alike} {...look} />
        ))}
      </ul>
      {pager}
    </div>
  );
}
