// What a file of Nomad's replies lacks.
import { someOf } from '@berth/connector-kit';
import { BerthError } from '@berth/sdk';
import { isMeantToRun, jobKey } from '../api/allocations.js';
import { isUp } from '../api/nodes.js';
import { takesRoom } from '../mapping/workloads.js';
import type { Saved } from './records.js';

const HOW = `Save the whole cluster with:
  nomad operator api -X GET '/v1/allocations?namespace=*&resources=true' > allocs.json
  { nomad node status -quiet | sed 's|^|/v1/node/|'
    jq -r '.[] | select(.DesiredStatus == "run") | @uri "/v1/job/\\(.JobID)?namespace=\\(.Namespace)"' allocs.json
  } | sort -u | xargs -n 1 nomad operator api -X GET | jq -s . allocs.json - > cluster.json`;

const partial = (problem: string) => new BerthError('BAD_USER_INPUT', `${problem}. ${HOW}`);

/** Throws if nodes would look emptier than they are. */
export function requireSizes({ nodes, allocations }: Saved): void {
  if (nodes.length === 0) throw partial("has none of Nomad's nodes");
  if (allocations.length === 0) throw partial('has no allocations, so every node would look empty');
  if (nodes.some((node) => node.Status === 'ready' && !node.NodeResources))
    throw partial('has nodes without their resources, as nomad node status lists them');
  if (allocations.some((row) => takesRoom(row) && !row.AllocatedResources))
    throw partial('has allocations without their resources, as nomad alloc status lists them');
}

/** The names of the jobs that have allocations on nodes which the file does not have. */
export function jobsElsewhere({ nodes, allocations }: Saved): string[] {
  const saved = new Set(nodes.map(({ ID }) => ID));
  const away = allocations.filter((row) => isMeantToRun(row) && !saved.has(row.NodeID));
  return [...new Set(away.map(jobKey))];
}

function onlyNamespaceOf({ allocations }: Saved): string | undefined {
  const [first, another] = new Set(allocations.map(({ Namespace }) => Namespace));
  return another === undefined ? first : undefined;
}

export function caveatOf(saved: Saved): string | undefined {
  const namespace = onlyNamespaceOf(saved);
  return (
    namespace &&
    `The saving may be too high, since the file has only the namespace ${namespace}. If others have jobs, save it again with namespace=*.`
  );
}

export function warningsAbout(saved: Saved): string[] {
  const live = saved.allocations.filter(isMeantToRun);
  const unread = [...new Set(live.map(jobKey))].filter((key) => !saved.jobs.has(key));
  const listedOnly = saved.nodes.filter((node) => isUp(node) && !node.detail);
  const elsewhere = jobsElsewhere(saved);
  const gaps = [
    elsewhere.length > 0 &&
      `Allocations of ${someOf(elsewhere)} run on nodes that the file does not have. They are left out, and the rest of those jobs is not moved.`,
    unread.length > 0 &&
      `The file lacks the jobs ${someOf(unread)}, so their allocations keep their nodes.`,
    listedOnly.length > 0 &&
      `The file lacks the own records of the nodes ${someOf(listedOnly.map(({ Name }) => Name))}, so their types are unknown and no work is planned onto them.`,
  ].filter((gap) => gap !== false);
  const namespace = onlyNamespaceOf(saved);
  return [
    ...(gaps.length > 0 ? [[...gaps, HOW].join('\n  ')] : []),
    ...(namespace
      ? [
          `The file has only the namespace ${namespace}. If others have jobs, the nodes are fuller than they look: save it with namespace=* and a token that may read them all.`,
        ]
      : []),
  ];
}
