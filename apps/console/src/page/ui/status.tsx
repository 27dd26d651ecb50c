import type { ActionStatus, NodeStatus, Outcome } from '@berth/client';
import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CirclePlus,
  CircleX,
  Clock,
  Hand,
  Info,
  LogOut,
  Play,
  Snowflake,
  TriangleAlert,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { words } from '../format';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'plain';

const TONE_ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  busy: Info,
  warn: TriangleAlert,
  bad: CircleX,
  plain: Info,
};

export const STATUS_LOOKS: Record<ActionStatus | NodeStatus | Outcome, [Tone, LucideIcon]> = {
  PLANNED: ['plain', CircleDashed],
  QUEUED: ['busy', Clock],
  RUNNING: ['busy', Play],
  AWAITING_CLIENT: ['warn', Hand],
  SUCCEEDED: ['good', CircleCheck],
  FAILED: ['bad', CircleX],
  CANCELLED: ['plain', Ban],
  READY: ['good', CircleCheck],
  JOINING: ['busy', CirclePlus],
  CORDONED: ['warn', Ban],
  DRAINING: ['warn', LogOut],
  OFFLINE: ['bad', CircleX],
  DECIDED: ['good', CircleCheck],
  PARTIAL: ['warn', TriangleAlert],
  NOTHING_TO_DO: ['plain', CircleMinus],
  NO_FIT: ['bad', CircleX],
  COOLING_DOWN: ['busy', Snowflake],
  STRATEGY_FAILED: ['bad', TriangleAlert],
};

interface TagProps {
  tone: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}

/** Always a shape and a word, so that colour is never the only sign. */
export function Tag({ tone, icon: Icon = TONE_ICONS[tone], children }: TagProps) {
  return (
    <span className="status" data-tone={tone}>
      <Icon size={13} />
      {children}
    </span>
  );
}

export function Status({ of }: { of: keyof typeof STATUS_LOOKS }) {
  const [tone, icon] = STATUS_LOOKS[of];
  return (
    <Tag tone={tone} icon={icon}>
      {words(of)}
    </Tag>
  );
}

interface NoticeProps extends TagProps {
  title?: string;
  action?: ReactNode;
  role?: 'alert' | 'status';
}

export function Notice({ tone, icon, title, action, role, children }: NoticeProps) {
  const Icon = icon ?? TONE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon size={16} />
      <div>
        {title && <strong>{title} </strong>}
        {children}
      </div>
      {action}
    </div>
  );
}
