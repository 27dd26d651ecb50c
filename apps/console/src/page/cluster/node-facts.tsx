import { Ban } from 'lucide-react';
import { Link } from 'react-router';
import type { Node } from '../api/clusters';
import { words } from '../format';
import { paths } from '../paths';
import { Facts, JsonDetails } from '../ui/page';
import { Notice } from '../ui/status';
import { isRemoved } from './node-status';

function removalText(node: Node): string {
  if (node.switchedOff) return 'It was removed on purpose, and has been switched off.';
  if (isRemoved(node)) return 'It was removed on purpose. Its backend still lists it.';
  return node.removalStatus === 'AWAITING_CLIENT'
    ? 'A plan waits for you to terminate it.'
    : 'A plan is removing it.';
}

/** Why a node takes no work. There can be several reasons at once, and each is lifted in its own place. */
export function NodeNotices({ node }: { node: Node }) {
  const { backendStatus, statusReason, removalDecisionId: planId } = node;
  const isLeaving = planId !== null || node.switchedOff;
  return (
    <>
      {isLeaving && (
        <Notice tone="plain">
          {removalText(node)} {planId && <Link to={paths.plan(planId)}>Open the plan</Link>}
        </Notice>
      )}
      {!isLeaving && backendStatus !== 'READY' && (
        <Notice tone="plain" title={`${words(backendStatus)} in its backend.`}>
          {statusReason}
        </Notice>
      )}
      {node.cordoned && (
        <Notice tone="plain" icon={Ban} title="Cordoned in Berth.">
          {node.cordonReason}
        </Notice>
      )}
    </>
  );
}

export function NodeFacts({ node }: { node: Node }) {
  const taints = node.taints.map(
    ({ key, value, effect }) => `${key}${value && `=${value}`}:${effect}`,
  );
  return (
    <>
      <Facts
        of={{
          Pool: node.poolId,
          Flavor: node.flavorId,
          Zone: node.zone,
          Taints: taints.join(', ') || null,
          'Scale-in':
            node.protected && !node.removalStatus && !node.switchedOff ? 'Protected' : null,
          Id: node.id === node.name ? null : node.id,
        }}
      />
      {Object.keys(node.labels).length > 0 && <JsonDetails label="Labels" value={node.labels} />}
    </>
  );
}
