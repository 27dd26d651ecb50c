import { Client } from '../client/client.js';
import { inputOf } from '../decide/flags.js';
import { ORIGIN_FIELDS } from '../decide/origin.js';
import { REJECTIONS } from '../decide/rejections.js';
import { NEAREST_MISS, PLACEMENTS, type Decision } from './decision.js';
import { placeFieldsOf, type PlaceFlags } from './flags.js';

const DECISION = `{ ${ORIGIN_FIELDS} outcome summary ${PLACEMENTS} ${REJECTIONS} ${NEAREST_MISS} }`;
const PLACE = `mutation ($input: PlaceInput!, $top: Int) { place(input: $input) ${DECISION} }`;
const PREVIEW = `query ($input: PlaceInput!, $top: Int) { preview(input: $input) ${DECISION} }`;
const USUAL_STRATEGY = `query ($input: PlaceInput!) { preview(input: $input) { strategy } }`;

export async function placeOnServer(
  clusterId: string,
  flags: PlaceFlags,
  top: number,
): Promise<Decision> {
  const client = await Client.fromFlags(flags);
  const fields = placeFieldsOf(flags);
  const usualStrategy = async () =>
    (await client.request<Decision>(USUAL_STRATEGY, { input: { clusterId, ...fields } })).strategy;
  const variables = { input: await inputOf(flags, clusterId, fields, usualStrategy), top };
  if (flags.preview) return { ...(await client.request<Decision>(PREVIEW, variables)), id: null };
  return client.request<Decision>(PLACE, variables);
}
