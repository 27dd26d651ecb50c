// Places on a file or on a server, and shows the decision.
import { MAX_NODES } from '@berth/sdk';
import { withNames } from '@berth/engine';
import { Client } from '../client/client.js';
import { inputOf, onFileOrServer, type DecisionFlags } from '../decide/flags.js';
import { decideOnFile } from '../decide/on-file.js';
import { ORIGIN_FIELDS } from '../decide/origin.js';
import { REJECTIONS } from '../decide/rejections.js';
import { EXIT_NO_FIT } from '../exit-codes.js';
import { workloadsOf, type WorkloadFlags } from '../flags/workload.js';
import { print, printJson } from '../output.js';
import { NEAREST_MISS, PLACEMENTS, type Decision } from './decision.js';
import { formatDecision } from './report.js';

interface PlaceFlags extends DecisionFlags, WorkloadFlags {
  readonly tenant?: string;
  readonly preview?: boolean;
  /** In seconds. */
  readonly ttl?: number;
  readonly top?: number;
}

export const TABLE_ROWS = 20;

const DECISION = `{ ${ORIGIN_FIELDS} outcome summary ${PLACEMENTS} ${REJECTIONS} ${NEAREST_MISS} }`;
const PLACE = `mutation ($input: PlaceInput!, $top: Int) { place(input: $input) ${DECISION} }`;
const PREVIEW = `query ($input: PlaceInput!, $top: Int) { preview(input: $input) ${DECISION} }`;
const USUAL_STRATEGY = `query ($input: PlaceInput!) { preview(input: $input) { strategy } }`;

function candidatesWanted({ top, json, count }: PlaceFlags): number {
  if (top !== undefined) return top;
  if (json) return MAX_NODES;
  return count === 1 ? TABLE_ROWS : 1;
}

export async function place(flags: PlaceFlags): Promise<void> {
  const fields = { workloads: workloadsOf(flags), tenant: flags.tenant, ttlSeconds: flags.ttl };
  const top = candidatesWanted(flags);

  async function onFile(path: string): Promise<Decision> {
    const { origin, result } = await decideOnFile(
      path,
      'PLACE',
      { ...fields, reserve: false },
      flags,
    );
    const placements = result.answer.placements.map((placement) => ({
      ...withNames(placement),
      candidates: result.candidates(placement.workload, top).map(withNames),
      reservation: null,
    }));
    const { rejections, nearestMiss } = result.answer;
    return {
      ...origin,
      ...result.answer,
      placements,
      rejections: rejections.map(withNames),
      nearestMiss: nearestMiss && withNames(nearestMiss),
    };
  }

  async function onServer(clusterId: string): Promise<Decision> {
    const client = await Client.fromFlags(flags);
    const usualStrategy = async () =>
      (await client.request<Decision>(USUAL_STRATEGY, { input: { clusterId, ...fields } }))
        .strategy;
    const variables = { input: await inputOf(flags, clusterId, fields, usualStrategy), top };
    if (flags.preview) return { ...(await client.request<Decision>(PREVIEW, variables)), id: null };
    return client.request<Decision>(PLACE, variables);
  }

  const decision = await onFileOrServer(flags, onFile, onServer);
  if (flags.json) printJson(decision);
  if (decision.outcome === 'NO_FIT') process.exitCode = EXIT_NO_FIT;
  else if (decision.outcome !== 'DECIDED') throw new Error(decision.summary);
  if (!flags.json) print(formatDecision(decision, flags.top !== undefined));
}
