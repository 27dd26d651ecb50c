import type { Finding as FullFinding, Selected } from '@berth/client';
import { ALL, useRead } from './queries';

export type Finding = Selected<FullFinding, typeof ALL>;

/** Worst first. With no cluster, those of all that the token may see. */
export const useFindings = (clusterId: string | undefined, everyMs = 5000) =>
  useRead({ findings: { __args: { clusterId }, ...ALL } }, { everyMs });
