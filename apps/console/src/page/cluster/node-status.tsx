import { Ban, Hand, PowerOff, type LucideIcon } from 'lucide-react';
import type { Node } from '../api/clusters';
import { words } from '../format';
import { STATUS_LOOKS, Tag, type Tone } from '../ui/status';

export const isRemoved = ({ switchedOff, removalStatus }: Node) =>
  switchedOff || removalStatus === 'SUCCEEDED';

/** A node that was removed on purpose must not look like a fault. */
export function lookOf(node: Node): [Tone, LucideIcon, string] {
  if (isRemoved(node)) return ['plain', PowerOff, 'Removed'];
  if (node.removalStatus === 'AWAITING_CLIENT') return ['warn', Hand, 'Awaits termination'];
  return [...STATUS_LOOKS[node.status], words(node.status)];
}

const hidesCordon = ({ cordoned, status }: Node) => cordoned && status !== 'CORDONED';

export const describeStatus = (node: Node) =>
  `${lookOf(node)[2]}${hidesCordon(node) ? ', cordoned' : ''}`;

export function NodeStatus({ node }: { node: Node }) {
  const [tone, icon, label] = lookOf(node);
  return (
    <>
      <Tag tone={tone} icon={icon}>
        {label}
      </Tag>
      {hidesCordon(node) && (
        <Tag tone="warn" icon={Ban}>
          Cordoned
        </Tag>
      )}
    </>
  );
}
