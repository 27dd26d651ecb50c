// What is on an evacuation's nodes now. Its steps cannot tell, since work may have come after it was planned.
import { workloadsToLeave } from '../constraints/mobility.js';
import { arrivalsOn } from '../plan/latecomers.js';
import type { Context } from '../state/context.js';
import { asEnum, listed, plural, sentences } from '../text/format.js';

const MOST_LISTED = 50;

/** What a reader expects least comes first. */
const REASONS = {
  ARRIVED: 'It came after the plan was made.',
  INCOMING: 'It is reserved there, or on its way there.',
  STRANDED: 'The plan could not move it.',
  NOT_MOVED: 'Its move has not succeeded.',
  MOVED: 'Its move has succeeded, but the latest snapshot still shows it there.',
};
type Code = keyof typeof REASONS;
const ORDER = Object.keys(REASONS);

export interface EvacuationRecord {
  /** With the names that they had then. */
  readonly nodes: readonly { readonly nodeId: string; readonly nodeName: string }[];
  readonly strandedIds: ReadonlySet<string>;
  /** The workloads with a move in the plan that has not succeeded. */
  readonly unmovedIds: ReadonlySet<string>;
}

function remainingOn(context: Context, nodeId: string, node: number, record: EvacuationRecord) {
  const { index, snapshot, ledger } = context.state;
  const movedIds = new Set(
    [...ledger.moves.values()]
      .filter((move) => move.status === 'SUCCEEDED' && move.fromNodeId === nodeId && !move.disk)
      .map(({ workloadId }) => workloadId),
  );
  const codeOf = (id: string): Code => {
    if (movedIds.has(id)) return 'MOVED';
    if (record.strandedIds.has(id)) return 'STRANDED';
    return record.unmovedIds.has(id) ? 'NOT_MOVED' : 'ARRIVED';
  };
  const present = workloadsToLeave(context, node).map((position) => {
    const { id } = snapshot.workloads[position]!;
    return { workloadId: id, workloadName: index.workloadName(position), code: codeOf(id) };
  });
  const incoming = [...arrivalsOn(context, [nodeId])].map(({ id, workloadName }) => ({
    workloadId: id,
    workloadName,
    code: 'INCOMING' as Code,
  }));
  return [...present, ...incoming]
    .sort((a, b) => ORDER.indexOf(a.code) - ORDER.indexOf(b.code))
    .map((one) => ({ ...one, reason: REASONS[one.code] }));
}

export function describeEvacuated(context: Context, record: EvacuationRecord) {
  const { state } = context;
  const nodes = record.nodes.map(({ nodeId, nodeName }) => {
    const node = state.index.nodePosition(nodeId);
    const isGone = node === undefined;
    return {
      nodeId,
      nodeName: isGone ? nodeName : state.index.nodeName(node),
      status: isGone ? null : asEnum(state.statusOf(node).status),
      workloads: isGone ? [] : remainingOn(context, nodeId, node, record),
    };
  });

  type Listed = (typeof nodes)[number];
  const staying = ({ workloads }: Listed) => workloads.filter(({ code }) => code !== 'MOVED');
  const say = (test: (node: Listed) => boolean, one: string, several: string) => {
    const names = nodes.filter(test).map(({ nodeName }) => nodeName);
    return names.length > 0 && `${listed(names)} ${names.length === 1 ? one : several}`;
  };
  const left = nodes.flatMap(staying).map(({ workloadName }) => workloadName);
  const what = `${plural(left.length, 'workload')} ${left.length === 1 ? 'is' : 'are'} there: ${listed(left)}.`;
  const unseen = 'should be empty, but no snapshot has shown that yet.';
  return {
    summary: sentences(
      say((node) => staying(node).length > 0, `is not empty. ${what}`, `are not empty. ${what}`),
      say((node) => node.workloads.length > 0 && staying(node).length === 0, unseen, unseen),
      say(({ status, workloads }) => !!status && !workloads.length, 'is empty.', 'are empty.'),
      say(({ status }) => status === 'READY', 'is not cordoned.', 'are not cordoned.'),
      say(({ status }) => !status, 'has left the cluster.', 'have left the cluster.'),
    ),
    empty: nodes.every(({ workloads }) => workloads.length === 0),
    remainingCount: left.length,
    nodes: nodes.map((node) => ({
      ...node,
      workloadCount: node.workloads.length,
      workloads: node.workloads.slice(0, MOST_LISTED),
    })),
  };
}
