import { CloseButton, Group } from '@mantine/core';
import { useEffect, useRef } from 'react';
import { Link } from 'react-router';
import type { Cluster, Node } from '../api/clusters';
import type { Finding } from '../api/findings';
import { SEVERITIES } from '../findings/finding-list';
import { cores, gib, mib } from '../format';
import { paths } from '../paths';
import { PlanButton } from '../plan/request/plan-buttons';
import { scenarioPath } from '../findings/scenario-path';
import { Gauge } from '../ui/gauge';
import { Panel } from '../ui/page';
import { Notice } from '../ui/status';
import { useSearch } from '../ui/use-search';
import { CordonButton } from './cordon';
import { cpuOf, memoryOf, spaceOf } from './loads';
import { NodeFacts, NodeNotices } from './node-facts';
import { isRemoved, NodeStatus } from './node-status';
import { NodeWorkloads } from './node-workloads';

interface Props {
  cluster: Cluster;
  node: Node;
  findings: readonly Finding[] | undefined;
}

/** Mount it anew for each node. It comes into view, since a link or a phone may have left it far off. */
export function NodePanel({ cluster, node, findings }: Props) {
  const [, update] = useSearch();
  const frame = useRef<HTMLDivElement>(null);
  const hasFindings = findings !== undefined;
  useEffect(() => {
    // A new page first scrolls to its top, and the findings push the panel down when they come.
    const request = requestAnimationFrame(() =>
      frame.current?.scrollIntoView({ block: 'nearest' }),
    );
    return () => cancelAnimationFrame(request);
  }, [hasFindings]);
  function close() {
    document.querySelector<HTMLElement>('.tile[aria-pressed="true"]')?.focus();
    update({ node: undefined });
  }
  const ids = { clusterId: cluster.id, nodeId: node.id };
  const isInUse = node.removalStatus === null && !isRemoved(node);
  return (
    <div ref={frame} className="sticky node-panel">
      <Panel
        title={node.name}
        actions={
          <>
            <NodeStatus node={node} />
            <CloseButton size="sm" aria-label="Close the node" onClick={close} />
          </>
        }
      >
        <NodeNotices node={node} />
        <Group gap="xs">
          <CordonButton clusterId={cluster.id} node={node} />
          {isInUse && (
            <PlanButton plan="evacuate" preset={{ nodes: [node.id] }}>
              Evacuate node
            </PlanButton>
          )}
        </Group>
        <Gauge label="CPU" load={cpuOf(node)} unit={cores} />
        <Gauge label="Memory" load={memoryOf(node)} unit={mib} />
        <NodeWorkloads {...ids} />
        {findings
          ?.filter(({ nodeId, code }) => nodeId === node.id && code !== 'AWAITING_TERMINATION')
          .map(({ id, severity, message }) => (
            <Notice key={id} tone={SEVERITIES[severity][0]}>
              {message}
            </Notice>
          ))}
        {cluster.storages
          .filter(({ nodeIds }) => nodeIds.includes(node.id))
          .map((storage) => (
            <Gauge
              key={storage.id}
              label={`${storage.id} (${storage.shared ? 'shared' : 'local'})`}
              load={spaceOf(storage)}
              unit={gib}
            />
          ))}
        <NodeFacts node={node} />
        <Group gap="md" fz="sm">
          <Link to={paths.history(ids)}>Its decisions</Link>
          {isInUse && <Link to={scenarioPath(cluster.id, node.id)}>Try losing it</Link>}
        </Group>
      </Panel>
    </div>
  );
}
