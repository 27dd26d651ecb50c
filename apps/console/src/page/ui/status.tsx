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
import { number, words } from '../format';

export type Tone = 'good' | 'busy' | 'warn' | 'bad' | 'plain';

const TONE_ICONS: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  busy: Info,
  warn: TriangleAlert,
  bad: CircleX,
  plain: Info,
};

type Looks<Of extends string> = Record<Of, [Tone, LucideIcon]>;

/** What needs someone comes first. */
export const ACTION_LOOKS: Looks<ActionStatus> = {
  AWAITING_CLIENT: ['warn', Hand],
  RUNNING: ['busy', Play],
  QUEUED: ['busy', Clock],
  FAILED: ['bad', CircleX],
  CANCELLED: ['plain', Ban],
  SUCCEEDED: ['good', CircleCheck],
  PLANNED: ['plain', CircleDashed],
};

export const OUTCOME_LOOKS: Looks<Outcome> = {
  DECIDED: ['good', CircleCheck],
  PARTIAL: ['warn', TriangleAlert],
  NOTHING_TO_DO: ['plain', CircleMinus],
  NO_FIT: ['bad', CircleX],
  COOLING_DOWN: ['busy', Snowflake],
  STRATEGY_FAILED: ['bad', TriangleAlert],
};

export const STATUS_LOOKS: Looks<ActionStatus | Outcome | NodeStatus> = {
  ...ACTION_LOOKS,
  ...OUTCOME_LOOKS,
  READY: ['good', CircleCheck],
  JOINING: ['busy', CirclePlus],
  CORDONED: ['warn', Ban],
  DRAINING: ['warn', LogOut],
  OFFLINE: ['bad', CircleX],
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
      <span>{children}</span>
    </span>
  );
}

export function Status({ of, count }: { of: keyof typeof STATUS_LOOKS; count?: number }) {
  const [tone, icon] = STATUS_LOOKS[of];
  return (
    <Tag tone={tone} icon={icon}>
      {count === undefined ? words(of) : `${number(count)} ${words(of).toLowerCase()}`}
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
