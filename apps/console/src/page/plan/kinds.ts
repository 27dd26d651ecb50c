// All that differs between the kinds of plan. One page draws them all from this.
import type { ReactNode } from 'react';
import type { Plan } from '../api/decisions';
import type { Abilities } from '../api/plan-context';
import { number, plural } from '../format';
import {
  ofMaintenance,
  ofMigration,
  ofOrders,
  ofRemovals,
  ofStorage,
  type Consequences,
} from './consequences';
import {
  consolidationFigures,
  maintenanceFigures,
  migrationFigures,
  scaleInFigures,
  scaleOutFigures,
  storageFigures,
  type Figures,
} from './figures';
import type { PictureProps } from './pictures/comparison';
import { NodeLoads } from './pictures/node-loads';
import { PoolSizes } from './pictures/pool-sizes';
import { StorageLoads } from './pictures/storage-loads';
import { Turns } from './pictures/turns';

interface Kind<Of extends Plan> {
  readonly figures: (plan: Of) => Figures;
  /** How far it has got, where a count of its steps does not say that. */
  readonly progress?: (plan: Of) => string;
  readonly Picture: (props: PictureProps<Of>) => ReactNode;
  readonly consequences: (plan: Of, abilities: Abilities) => Consequences;
  /** What cancelling does, once it is under way. */
  readonly cancelling: string;
}

const MOVES_END =
  'Moves that are queued or await the client are cancelled, so do this only if the client has not made them. Those that the backend has taken go on to their end.';
const NODES_RETURN =
  'Each node that is still being removed is put back to work, so do this only if its machine is to stay. It is too late for a machine that the backend has been asked to delete.';

const KINDS: { [Name in Plan['__typename']]: Kind<Extract<Plan, { __typename: Name }>> } = {
  MigrationDecision: {
    figures: migrationFigures,
    Picture: NodeLoads,
    consequences: ofMigration,
    cancelling: `${MOVES_END} Any cordon stays.`,
  },
  MaintenanceDecision: {
    figures: maintenanceFigures,
    progress: ({ services }) =>
      `${number(services.filter(({ status }) => status === 'SUCCEEDED').length)} of ${plural(services.length, 'node')} serviced.`,
    Picture: Turns,
    consequences: ofMaintenance,
    cancelling:
      'No further node is emptied. One that has been handed over stays cordoned, and moves that the backend has taken go on to their end. The maintenance can be resumed later.',
  },
  StorageDecision: {
    figures: storageFigures,
    Picture: StorageLoads,
    consequences: ofStorage,
    cancelling: MOVES_END,
  },
  ScaleInDecision: {
    figures: scaleInFigures,
    Picture: PoolSizes,
    consequences: ofRemovals,
    cancelling: NODES_RETURN,
  },
  ScaleOutDecision: {
    figures: scaleOutFigures,
    Picture: PoolSizes,
    consequences: ofOrders,
    cancelling:
      'Orders that have not been sent are cancelled, in this plan and its fallbacks. Those that have go on to their end, with no fallback.',
  },
  ConsolidationDecision: {
    figures: consolidationFigures,
    Picture: PoolSizes,
    consequences: ofRemovals,
    cancelling: `${NODES_RETURN} Orders that have been sent go on to their end.`,
  },
};

export const kindOf = (plan: Plan) => KINDS[plan.__typename] as Kind<Plan>;
