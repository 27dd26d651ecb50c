import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { findMaintenance, refreshPlan } from './operations.js';
import { changesSince } from './progress.js';
import type { Client } from '../client/client.js';
import { withRetries } from '../client/retry.js';
import type { ServerFlags } from '../client/target.js';
import { oneLine } from '../output.js';
import { formatNodeStates } from '../plan/maintenance-report.js';
import {
  hasStatus,
  isUnderWay,
  ownStepsOf,
  type MaintenancePlan,
  type Service,
  type Stored,
} from '../plan/plan.js';

const POLL_MS = 500;
const PATIENCE_SECONDS = 600;

type Followed = Stored<MaintenancePlan>;
type Flags = ServerFlags & { readonly run?: string };

/** A process of its own runs the command and reports, so both go on if this one is killed. */
async function runService({ id }: Service, { run, url, token, json }: Flags): Promise<void> {
  const args = ['service', id!, `--run=${run}`, ...(url === undefined ? [] : [`--url=${url}`])];
  const child = spawn(process.execPath, [...process.execArgv, process.argv[1]!, ...args], {
    env: { ...process.env, ...(token !== undefined && { BERTH_TOKEN: token }) },
    stdio: ['inherit', json ? process.stderr : 'inherit', 'inherit'],
  });
  await once(child, 'exit');
}

function describeClaim({ id, nodeName, claimedBy }: Service): string {
  return [
    oneLine(`${claimedBy} has begun on ${nodeName}, and has not reported. Waiting for that.`),
    'If its command is no longer running, look at the node, and then give one of these:',
    `  berth report ${id} succeeded`,
    `  berth service ${id} --again --run COMMAND`,
  ].join('\n');
}

/** With a command, it sees the maintenance through. Without, it stops when something awaits the client. */
export async function followMaintenance(
  client: Client,
  executed: Followed,
  say: (line: string) => void,
  flags: Flags,
): Promise<Followed> {
  const patiently = <Result>(request: () => Promise<Result>) =>
    withRetries(PATIENCE_SECONDS, request);
  /** The offers for which the command was started. A node that was taken back is offered anew. */
  const tried = new Set<string>();
  let lastNote: string | undefined;

  /** Returns why nothing is happening, if there is more to say than the actions do. */
  async function attend(plan: Followed): Promise<string | undefined> {
    const service = plan.services.find(({ status }) => status === 'AWAITING_CLIENT');
    if (service?.claimedBy) return describeClaim(service);
    if (service) {
      const offer = `${service.id} ${service.history.length}`;
      if (tried.has(offer)) throw new Error(`The service ${service.id} could not be begun.`);
      tried.add(offer);
      await runService(service, flags);
      return undefined;
    }
    await sleep(POLL_MS);
    if (hasStatus(plan, 'RUNNING') || plan.services.some(({ followingUp }) => followingUp))
      return undefined;
    const latest = await patiently(() => findMaintenance(client, plan.clusterId));
    return (latest?.status === 'UNDER_WAY' && latest.reason) || undefined;
  }

  let plan = executed;
  while (isUnderWay(plan) && (flags.run !== undefined || !hasStatus(plan, 'AWAITING_CLIENT'))) {
    const earlier = plan;
    const note = await attend(earlier);
    if (note !== undefined && note !== lastNote) say(note);
    lastNote = note;
    await sleep(POLL_MS);
    plan = (await patiently(() => refreshPlan(client, earlier))) as Followed;
    for (const line of changesSince(earlier, plan)) say(line);
  }

  if (isUnderWay(plan)) return plan;
  say(formatNodeStates(plan));
  if (ownStepsOf(plan).some(({ status }) => status !== 'SUCCEEDED'))
    say('Once the cause is mended, berth maintain --resume takes the nodes that are left.');
  return plan;
}
