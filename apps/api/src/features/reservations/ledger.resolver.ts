import { dropRules, forget, ledgerEntries, withdrawClaims, type LedgerEntry } from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import { tenantFor, type Principal } from '../../platform/access/principal.js';
import { Mutation, Query } from '../../platform/graphql/operations.js';
import { cursorField, cursorOf, pageOf, pageSize } from '../../platform/graphql/paging.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { reservationView } from './reservation.view.js';

const { identifier, optional } = fields;

const MAX_PAGE = 10_000;
const DELETED = 'Its workload was deleted';

const forgetSchema = z.object({
  clusterId: identifier,
  workloadId: identifier,
  name: optional(identifier),
});
const ledgerSchema = z.object({
  clusterId: identifier,
  tenant: optional(identifier),
  first: optional(pageSize(MAX_PAGE)),
  after: cursorField,
});

/** What Berth holds and remembers, by workload. */
@Resolver()
export class LedgerResolver {
  constructor(private readonly directory: ClusterDirectory) {}

  @Mutation('PLACER', { forTenants: true })
  async forgetWorkload(principal: Principal, args: unknown): Promise<boolean> {
    const { clusterId, workloadId, name } = parseInput(forgetSchema, args);
    const { writer } = await this.directory.require(principal, clusterId);
    return writer.submit((transaction) => {
      const { tenant } = principal;
      const context = transaction.context(tenant);
      const { state } = context;
      // Another tenant's workload gets the same answer as one that is not there.
      const mayForget = tenant === null || state.ownerOf(workloadId) === tenant;
      const knownName = state.ledger.knownAs(workloadId)?.workload.name ?? name;
      const events = [
        // A tenant's word must not lift an operator's rules. Those go once snapshots show that it is gone.
        ...(tenant === null ? dropRules(context, workloadId, name, DELETED) : []),
        ...withdrawClaims(context, workloadId, name, DELETED),
        ...(mayForget && knownName === (name ?? knownName)
          ? forget(context, workloadId, DELETED)
          : []),
      ];
      transaction.record(principal.name, events);
      return events.length > 0;
    });
  }

  @Query('AUDITOR', { forTenants: true })
  async ledger(principal: Principal, args: unknown) {
    const { clusterId, tenant: named, ...page } = parseInput(ledgerSchema, args);
    const tenant = tenantFor(principal, named);
    const { writer } = await this.directory.require(principal, clusterId);
    const entries = await writer.submit((transaction) => {
      const { state } = transaction.context();
      // An entry with no reservation shows the snapshot's workload, which the backend may give to another.
      const mayRead = ({ reservation, workloadId }: LedgerEntry) =>
        principal.tenant === null || reservation !== null || state.ownerOf(workloadId!) === tenant;
      return ledgerEntries(state).filter(
        (entry) => (tenant === undefined || entry.tenant === tenant) && mayRead(entry),
      );
    });
    return pageOf(entries, ({ key }) => key, page).map(({ key, reservation, ...entry }) => ({
      ...entry,
      cursor: () => cursorOf(key),
      reservation: reservation && reservationView({ clusterId, reservation }),
    }));
  }
}
