import type { NodeVerdict, Selected } from '@berth/client';
import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useId } from 'react';
import type { Decision } from '../api/decisions';
import { ALL, useRead } from '../api/queries';
import { LONG_WAIT } from '../api/session';
import { score, words } from '../format';
import { DataTable, usePages } from '../ui/data-table';
import { Form } from '../ui/form';
import { Panel } from '../ui/page';
import { Loaded } from '../ui/states';
import { Notice, Tag } from '../ui/status';
import { useSearch } from '../ui/use-search';

const VERDICT = { ...ALL, rules: ALL, terms: ALL };
type Verdict = Selected<NodeVerdict, typeof VERDICT>;

const signed = (value: number) => `${value > 0 ? '+' : ''}${score(value)}`;

function Verdicts({ verdicts, summary }: { verdicts: Verdict[]; summary: string }) {
  const { shown, pager } = usePages(verdicts, 5);
  return (
    <>
      {shown.map(({ workloadName, code, message, rules, terms, chosenNodeName }, index) => (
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
                  title: `Chosen (${chosenNodeName})`,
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

/** The cluster's nodes of today, as suggestions. Any other can be typed, so an error shows nothing. */
function NodeSuggestions({ listId, id }: { listId: string; id: string }) {
  const cluster = { __args: { id }, nodes: { id: true, name: true } } as const;
  const { data } = useRead({ cluster }, { staleTime: 60_000 });
  return (
    <datalist id={listId}>
      {data?.nodes.map((node) => (
        <option key={node.id} value={node.id} label={node.name} />
      ))}
    </datalist>
  );
}

export function WhyNot({ decision }: { decision: Decision }) {
  const [search, update] = useSearch();
  const listId = useId();
  const [nodeId, workload] = [search.get('whyNot'), search.get('workload')];
  return (
    <Panel title="Why not this node?" hint="Worked out again on what was stored with the decision">
      <Form onSubmit={update}>
        <Group align="flex-end" gap="xs">
          <TextInput
            size="xs"
            flex={1}
            name="whyNot"
            label="Node"
            list={listId}
            required
            withAsterisk={false}
            autoComplete="off"
            defaultValue={nodeId ?? ''}
          />
          {decision.kind !== 'SCALE_IN' && decision.kind !== 'CONSOLIDATE' && (
            <TextInput
              size="xs"
              flex={1}
              name="workload"
              label="For one workload"
              placeholder="All"
              defaultValue={workload ?? ''}
            />
          )}
          <Button type="submit">Ask</Button>
        </Group>
        <NodeSuggestions listId={listId} id={decision.clusterId} />
      </Form>
      {nodeId && <Reply decisionId={decision.id} nodeId={nodeId} workload={workload} />}
    </Panel>
  );
}
