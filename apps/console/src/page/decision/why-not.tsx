import type { NodeVerdict, Selected } from '@berth/client';
import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useId } from 'react';
import type { Decision } from '../api/decisions';
import { useNodeNames } from '../api/history';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { score, words } from '../format';
import { DataTable, usePages } from '../ui/data-table';
import { Form } from '../ui/form';
import { Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Notice, Tag } from '../ui/status';
import { useDraft } from '../ui/use-draft';
import { useSearch } from '../ui/use-search';

const VERDICT = { ...ALL, rules: ALL, terms: ALL };
type Verdict = Selected<NodeVerdict, typeof VERDICT>;

const signed = (value: number) => `${value >= 0.0005 ? '+' : ''}${score(value)}`;

function Verdicts({ verdicts, summary }: { verdicts: Verdict[]; summary: string }) {
  const { shown, pager } = usePages(verdicts, 5, 'verdictPage');
  return (
    <>
      {shown.map(({ workloadName, code, message, rules, terms }, index) => (
        <Stack key={index} gap={4} fz="sm" className="short-list">
          <Group gap="xs">
            <Tag tone={code === 'CHOSEN' ? 'good' : 'plain'}>{words(code)}</Tag>
            <strong>{workloadName}</strong>
          </Group>
          {rules.length === 0 && !summary.includes(message) && message}
          {rules.map((rule, at) => (
            <div key={at}>
              <strong>{words(rule.code)}:</strong> {rule.message}
            </div>
          ))}
          {terms.length > 0 && code !== 'CHOSEN' && (
            <DataTable
              label="Points, term by term"
              rows={terms}
              columns={[
                { title: 'Term', cell: ({ name }) => words(name) },
                { title: 'This node', numeric: true, cell: ({ points }) => score(points) },
                {
                  title: 'Chosen node',
                  numeric: true,
                  cell: ({ chosenPoints }) => score(chosenPoints),
                },
                {
                  title: 'Difference',
                  numeric: true,
                  cell: ({ points, chosenPoints }) => signed(points - chosenPoints),
                },
              ]}
            />
          )}
        </Stack>
      ))}
      {pager}
    </>
  );
}

function Reply(__args: { decisionId: string; nodeId: string; workload: string | null }) {
  const whyNot = { __args, ...ALL, verdicts: VERDICT };
  const query = useRead({ whyNot }, { wait: LONG_WAIT, staleTime: 'static' });
  return (
    <Loaded query={query} rows={2}>
      {({ summary, changes, verdicts }) => (
        <>
          {changes.length > 0 && <Notice tone="warn">{changes.join(' ')}</Notice>}
          <div role="status">{summary}</div>
          <Verdicts verdicts={verdicts} summary={summary} />
        </>
      )}
    </Loaded>
  );
}

export function WhyNot({ decision }: { decision: Decision }) {
  const [search, update] = useSearch();
  const listId = useId();
  const nodes = useNodeNames(decision.clusterId);
  const [nodeId, workload] = [search.get('whyNot'), search.get('workload')];
  const [typed, type] = useDraft({ node: nodeId ?? '', workload: workload ?? '' });
  function ask() {
    const node = typed.node.trim();
    const names = nodes.flatMap(({ id, name }) => [id, name]);
    const alike = names.find((name) => name.toLowerCase() === node.toLowerCase());
    // A node that has left the cluster is not among today's, and is asked for as it was typed.
    const whyNot = names.includes(node) ? node : (alike ?? node);
    update({ whyNot, workload: typed.workload.trim(), verdictPage: undefined });
  }
  return (
    <Panel title="Why not this node?" hint="Worked out again on what was stored with the decision">
      <Form onSubmit={ask}>
        <Group align="flex-end" gap="xs">
          <TextInput
            size="xs"
            flex={1}
            label="Node"
            list={listId}
            required
            withAsterisk={false}
            autoComplete="off"
            value={typed.node}
            onChange={({ target }) => type({ node: target.value })}
          />
          {decision.kind !== 'SCALE_IN' && decision.kind !== 'CONSOLIDATE' && (
            <TextInput
              size="xs"
              flex={1}
              label="For one workload"
              placeholder="All"
              value={typed.workload}
              onChange={({ target }) => type({ workload: target.value })}
            />
          )}
          <Button type="submit">Ask</Button>
        </Group>
        <datalist id={listId}>
          {[...new Set(nodes.map(({ name }) => name))].map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </Form>
      {nodeId && <Reply decisionId={decision.id} nodeId={nodeId} workload={workload} />}
    </Panel>
  );
}
