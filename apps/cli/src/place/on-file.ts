import { decideOnFile } from '../decide/on-file.js';
import type { Decision } from './decision.js';
import { placeFieldsOf, type PlaceFlags } from './flags.js';

export async function placeOnFile(path: string, flags: PlaceFlags, top: number): Promise<Decision> {
  const { origin, result } = await decideOnFile(path, 'PLACE', placeFieldsOf(flags), flags);
  return {
    ...origin,
    ...result.answer,
    placements: result.answer.placements.map((placement) => ({
      ...placement,
      candidates: result.candidates(placement.workload, top),
      reservation: null,
    })),
  };
}
