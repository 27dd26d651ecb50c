import type { ApiClient } from '../api/client.js';
import type { GuestRow } from '../api/resources.js';
import { hasSample } from '../mapping/guests.js';
import { volumesOf, type Volume } from '../mapping/volumes.js';
import { readConfig } from './guest-config.js';

const REFRESH_AFTER_MS = 600_000;
const RETRY_AFTER_MS = 60_000;
const CALLS_PER_POLL = 4;
const ROUND = { ms: 3000, parallel: 3 };

interface CachedTemplate {
  readonly row: GuestRow;
  dueAt: number;
  volumes?: readonly Volume[];
}

/** Knows which guests are templates, and where their disks are. */
export class TemplateCache {
  #templates = new Map<string, CachedTemplate>();
  #isFirstRound = true;

  volumesOf(vmid: string): readonly Volume[] | undefined {
    return this.#templates.get(vmid)?.volumes;
  }

  /** A row without figures lacks the `template` flag, so this returns the last full row of such a template. */
  track(guests: readonly GuestRow[]): GuestRow[] {
    const previous = this.#templates;
    this.#templates = new Map();
    return guests.map((listed) => {
      const known = previous.get(listed.vmid);
      const isInPlace = known?.row.node === listed.node;
      const row = isInPlace && !hasSample(listed) ? known.row : listed;
      if (row.template) {
        // Proxmox reuses ids, so another name may be another template. A lock may mean that a disk is moving.
        const isSame = isInPlace && known.row.name === row.name && known.row.lock === row.lock;
        this.#templates.set(row.vmid, isSame ? known : { row, dueAt: 0 });
      }
      return row;
    });
  }

  /** Reads the configurations that are most overdue. It never fails: one may stay unknown. */
  async refresh(client: ApiClient, callableNodes: ReadonlySet<string>) {
    const due = [...this.#templates.values()]
      .filter(({ row, dueAt }) => dueAt <= Date.now() && callableNodes.has(row.node))
      .sort((a, b) => a.dueAt - b.dueAt)
      .slice(0, this.#isFirstRound ? undefined : CALLS_PER_POLL);
    this.#isFirstRound = false;
    await client.each(ROUND, due, async (limited, template) => {
      template.volumes = await readConfig(limited, template.row).then(volumesOf, () => undefined);
      template.dueAt = Date.now() + (template.volumes ? REFRESH_AFTER_MS : RETRY_AFTER_MS);
    });
  }
}
