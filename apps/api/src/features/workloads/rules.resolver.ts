import {
  cancelBlocked,
  cancelForbidden,
  clearRules,
  clearRulesFields,
  describeWorkloads,
  setRules,
  setRulesFields,
  warningsOnClear,
  warningsOnSet,
} from '@berth/engine';
import { fields, parseInput, z } from '@berth/sdk';
import { Resolver } from '@nestjs/graphql';
import type { Principal } from '../../platform/access/principal.js';
import { Mutation } from '../../platform/graphql/operations.js';
import type { Work } from '../../store/writer/cluster-writer.js';
import { ClusterDirectory } from '../clusters/cluster-directory.js';
import { Poller } from '../clusters/poller.js';

const setSchema = z.object({ clusterId: fields.identifier, ...setRulesFields });
const clearSchema = z.object({ clusterId: fields.identifier, ...clearRulesFields });

/** The rules that operators give to existing workloads. */
@Resolver()
export class RulesResolver {
  constructor(
    private readonly directory: ClusterDirectory,
    private readonly poller: Poller,
  ) {}

  @Mutation('OPERATOR')
  setWorkloadRules(principal: Principal, args: unknown) {
    const { clusterId, ...input } = parseInput(setSchema, args);
    return this.#submit(principal, clusterId, (transaction) => {
      const context = transaction.context();
      const { events, positions } = setRules(context, input);
      transaction.record(principal.name, events);
      const forbidden = events.length > 0 ? cancelForbidden(context, positions) : [];
      transaction.record(principal.name, forbidden);
      const blocked = forbidden.length > 0 ? cancelBlocked(context) : [];
      transaction.record(principal.name, blocked);
      return {
        workloads: describeWorkloads(context, positions),
        cancelledActionIds: [...forbidden, ...blocked].flatMap((event) =>
          event.type === 'action.ended' ? [event.actionId] : [],
        ),
        warnings: warningsOnSet(context, positions, input),
      };
    });
  }

  @Mutation('OPERATOR')
  clearWorkloadRules(principal: Principal, args: unknown) {
    const { clusterId, ...input } = parseInput(clearSchema, args);
    return this.#submit(principal, clusterId, (transaction) => {
      const context = transaction.context();
      const { events, positions } = clearRules(context, input);
      transaction.record(principal.name, events);
      return {
        workloads: describeWorkloads(context, positions),
        cancelledActionIds: [],
        warnings: warningsOnClear(context, positions, input),
      };
    });
  }

  async #submit<Result>(principal: Principal, clusterId: string, work: Work<Result>) {
    const { writer } = await this.directory.require(principal, clusterId);
    await this.poller.firstPoll(clusterId);
    return writer.submit(work);
  }
}
