import type { Cluster, Selected } from '@berth/client';
import { useRead } from './queries';

const CHOICES = {
  nodes: { id: true, name: true },
  storages: { id: true },
  pools: { id: true, flavors: { id: true, zone: true } },
} as const;

export type PlanChoices = Selected<Cluster, typeof CHOICES>;

/** What the forms that ask for a plan offer to choose from. */
export const usePlanChoices = (id: string) =>
  useRead({ cluster: { __args: { id }, ...CHOICES } }, { everyMs: 30_000 });
