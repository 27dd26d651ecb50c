import {
  decide,
  objectiveValueOf,
  sampleOf,
  TrackRecord,
  type Figures,
  type Plugins,
  type Policy,
} from '@berth/engine';
import type { Snapshot } from '@berth/sdk';
import { SimulatedCluster } from './cluster.js';
import type { StreamEvent } from './stream.js';

/** A strategy that loops for ever would otherwise use up its deadline on every arrival. */
export const MAX_FAILURES = 3;

export interface Run extends Figures {
  readonly firstRefusal: string | null;
  readonly firstFailure: string | null;
  /** It failed too often, so its figures cover only the start of the stream. */
  readonly stopped: boolean;
}

/** Plays the stream through the real pipeline. Plugins are asked for anew each time, with an allowance of their own. */
export async function runStream(
  snapshot: Snapshot,
  policy: Policy,
  pluginsFor: (method: 'place' | 'migrate') => Plugins,
  events: readonly StreamEvent[],
): Promise<Run> {
  const cluster = new SimulatedCluster(snapshot, policy);
  const record = new TrackRecord();
  const alone = (method: 'place' | 'migrate') => ({ ...pluginsFor(method), fallback: undefined });
  let stopped = false;

  for (const event of events) {
    if (event.type === 'depart') cluster.depart(event.key);
    else if (event.type === 'remove') cluster.remove(event.workloadId);
    else if ((stopped = record.figures.failed >= MAX_FAILURES)) break;
    else if (event.type === 'arrive') {
      const context = cluster.contextAt(event.at, event.tenant);
      const { answer } = (await decide('PLACE', context, alone('place'), event)).result;
      cluster.place(event, answer.placements);
      record.addPlacement(answer, sampleOf(cluster.state));
    } else {
      cluster.startHeld();
      const [context, input] = [cluster.contextAt(event.at), { clusterId: 'simulated' }];
      const { answer } = (await decide('REBALANCE', context, alone('migrate'), input)).result;
      cluster.move(answer.migrations, event.at);
      const { name, after: value } = objectiveValueOf(answer);
      const objective = answer.outcome === 'STRATEGY_FAILED' ? undefined : { name, value };
      record.addPlan(answer, sampleOf(cluster.state), objective);
    }
  }
  const { figures, firstRefusal, firstFailure } = record;
  return { ...figures, firstRefusal, firstFailure, stopped };
}
