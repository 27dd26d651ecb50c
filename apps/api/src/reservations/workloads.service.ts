import { forget, ledgerEntries } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Injectable } from '@nestjs/common';
import { tenantFor, type Principal } from '../access/principal.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { reservationView } from './reservation.view.js';

const { identifier, optional } = fields;

const forgetSchema = z.object({
  clusterId: identifier,
  workloadId: identifier,
  name: optional(identifier),
});
const ledgerSchema = z.object({ clusterId: identifier, tenant: optional(identifier) });

/** What Berth holds and remembers, by workload. */
@Injectable()
export class WorkloadsService {
  constructor(private readonly directory: ClusterDirectory) {}

  async forget(principal: Principal, args: unknown): Promise<boolean> {
    const { clusterId, workloadId, name } = parseInput(forgetSchema, args);
    const { writer } = await this.directory.require(principal, clusterId);
    return writer.submit((transaction) => {
      const scene = transaction.scene();
      // Another tenant's workload gets the same answer as one that is not there.
      if (principal.tenant !== null && scene.state.ownerOf(workloadId) !== principal.tenant)
        return false;
      if (
        name !== undefined &&
        name !== (scene.state.ledger.knownAs(workloadId)?.workload.name ?? name)
      )
        return false;
      const events = forget(scene, workloadId, 'Its workload was deleted');
      transaction.record(principal.name, events);
      return events.length > 0;
    });
  }

  async ledger(principal: Principal, args: unknown) {
    const { clusterId, tenant: named } = parseInput(ledgerSchema, args);
    const tenant = tenantFor(principal, named);
    const { writer } = await this.directory.require(principal, clusterId);
    const entries = await writer.submit((transaction) => ledgerEntries(transaction.scene().state));
    return entries
      .filter((entry) => tenant === undefined || entry.tenant === tenant)
      .map(({ reservation, ...entry }) => ({
        ...entry,
        reservation: reservation && reservationView({ clusterId, reservation }),
      }));
  }
}
