import { Hourglass, Unplug } from 'lucide-react';
import type { Connection } from '../api/connection';
import { dateTime } from '../format';
import { Notice } from '../ui/status';

const LOOKS = {
  databaseDown: { role: 'alert', icon: Unplug, title: 'Berth cannot reach its database.' },
  providerDown: { role: 'alert', icon: Unplug, title: 'Berth cannot check your sign-in.' },
  lost: { role: 'alert', icon: Unplug, title: 'Connection lost.' },
  slow: { role: 'status', icon: Hourglass, title: 'Berth is slow to answer.' },
} as const;

export function ConnectionBanner({ trouble, outdatedSince }: Connection) {
  if (!trouble) return null;
  return (
    <div className="connection">
      <Notice tone="warn" {...LOOKS[trouble]}>
        Still trying.
        {outdatedSince !== undefined && ` What you see is from about ${dateTime(outdatedSince)}.`}
      </Notice>
    </div>
  );
}
