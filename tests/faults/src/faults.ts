// Each fault waits for work to strike, mends what it broke, and returns how much work it hit.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault as ProxmoxFault } from '@berth/connector-proxmox/test-server';
import type { Dice } from '@berth/testkit';
import type { Attempt, Balancer } from './balancer.js';
import type { Link, Proxy } from './proxy.js';
import type { Answer } from './record.js';
import type { Replica } from './replica.js';
import type { Rig } from './rig.js';

interface Target {
  readonly rig: Rig;
  readonly balancer: Balancer;
  readonly dice: Dice;
  readonly replica: Replica;
}

export interface Fault {
  readonly name: string;
  /** What the number that `strike` returns counts. */
  readonly hits: string;
  /** It strikes the replica that polls. */
  readonly aimsAtPoller?: boolean;
  /** Other faults go on during it. */
  readonly lasts?: boolean;
  /** It waits until every fault that lasts has ended. */
  readonly isExclusive?: boolean;
  strike(target: Target): Promise<number>;
}

/** Longer than every lease. */
const PAUSE_MS = 21_000;
/** Longer than the lease on polling, and than Postgres lets a transaction idle. */
const BLACK_HOLE_MS = 12_000;
const AIM_MS = 60_000;

// From Postgres's wire protocol: ReadyForQuery inside a transaction, and CommandComplete.
const IN_TRANSACTION = Buffer.from('Z\0\0\0\x05T');
const INSERTED = Buffer.from('INSERT 0 ');
const COMMITTED = Buffer.from('C\0\0\0\x0bCOMMIT\0');

/** Calls `strike` before the proxy passes on a reply that `matches`, while clients wait for the replica. */
function onReply<Struck>(
  { balancer, replica }: Target,
  proxy: Proxy,
  matches: (chunk: Buffer, link: Link) => boolean,
  strike: (link: Link) => Struck,
): Promise<{ attempts: Attempt[]; struck: Struck }> {
  return new Promise((resolve, reject) => {
    const late = () => reject(new Error(`${replica.name} did no work in ${AIM_MS / 1000} s`));
    const timer = setTimeout(late, AIM_MS);
    proxy.onReply = (chunk, link) => {
      const attempts = balancer.attemptsAt(replica);
      if (!matches(chunk, link) || attempts.length === 0) return;
      proxy.onReply = undefined;
      clearTimeout(timer);
      resolve({ attempts, struck: strike(link) });
    };
  });
}

/** Does `harm` while the replica is in a transaction, past the statement that locks its cluster. */
async function inTransaction(target: Target, harm: () => unknown) {
  const statements = new Map<Link, number>();
  const holdsLock = (chunk: Buffer, link: Link) => {
    const isInside = chunk.subarray(-IN_TRANSACTION.length).equals(IN_TRANSACTION);
    statements.set(link, isInside ? (statements.get(link) ?? 0) + 1 : 0);
    return statements.get(link)! >= 2;
  };
  const { toPostgres } = target.replica;
  const { attempts, struck: letGo } = await onReply(target, toPostgres, holdsLock, (link) =>
    link.hold(),
  );
  await harm();
  letGo();
  return attempts;
}

async function countFailed(attempts: readonly Attempt[]) {
  return (await Promise.all(attempts.map(({ failure }) => failure))).filter(Boolean).length;
}

/** Those whose decision had been stored when they failed, and came with a retry. */
async function countRecovered(attempts: readonly Attempt[]) {
  const recovered = attempts.map(async ({ failure, call }) => {
    const [failed, answer] = await Promise.all([failure, call.answer?.catch(() => undefined)]);
    const createdAt = (answer as Partial<Answer> | undefined)?.createdAt;
    return failed && createdAt && Date.parse(createdAt) < failed.at;
  });
  return (await Promise.all(recovered)).filter(Boolean).length;
}

/** Puts faults into the busy Proxmox until they have struck and `ms` have passed. */
async function spoilProxmox({ rig }: Target, fault: ProxmoxFault, ms: number) {
  const { faults } = rig.backends.busy;
  const [plenty, deadline] = [1_000_000, Date.now() + AIM_MS];
  const armed = { ...fault, times: plenty };
  // After those that are armed already, and before the standing delay.
  faults.splice(-1, 0, armed);
  while (armed.times === plenty && Date.now() < deadline) await sleep(20);
  await sleep(ms);
  faults.splice(faults.indexOf(armed), 1);
  return plenty - armed.times;
}

async function startPostgresAgain({ rig, dice }: Target) {
  await sleep(dice.between(200, 1000));
  await rig.postgres.start();
}

/** Matches the reply to the commit of a transaction that has stored something. */
function commitOfWrite() {
  const writing = new Set<Link>();
  return (chunk: Buffer, link: Link) => {
    if (chunk.includes(INSERTED)) writing.add(link);
    return chunk.includes(COMMITTED) && writing.delete(link);
  };
}

const MOVE = { method: 'POST', path: /\/(migrate|move_disk)$/ };
const GARBAGE = [
  { status: 200, body: '<html><body>Please log in</body></html>' },
  { status: 200, body: '{"data":[{"id":"node/n1","type":"no' },
  { status: 200, body: '{"data":42,"items":"none"}' },
  { status: 502, body: '\u0000\u0001\ufffd' },
];

/**
 * In the order of a run's first round: those come first after which Berth may wait 40 s for a request
 * to arrive.
 */
export const FAULTS: readonly Fault[] = [
  {
    name: 'backend answers garbage',
    hits: 'backend calls',
    async strike(target) {
      let hits = 0;
      for (const reply of GARBAGE) {
        const call = target.dice.pick(['pools', 'scale'] as const);
        target.rig.backends.cloud.fail({ call, outcome: reply });
        hits += await spoilProxmox(target, reply, target.dice.between(100, 400));
      }
      return hits;
    },
  },
  {
    name: 'backend hangs',
    hits: 'backend calls',
    strike(target) {
      target.rig.backends.cloud.fail({ call: 'pools', outcome: 'silence' });
      return spoilProxmox(target, { connection: 'hang' }, target.dice.between(1000, 2000));
    },
  },
  {
    name: 'backend loses a request',
    hits: 'moves',
    lasts: true,
    strike(target) {
      target.rig.backends.cloud.fail({ call: 'scale', outcome: 'lost-request' });
      return spoilProxmox(target, { ...MOVE, connection: 'hang' }, 0);
    },
  },
  {
    name: 'backend acts, reply lost',
    hits: 'moves',
    lasts: true,
    strike(target) {
      target.rig.backends.cloud.fail({ call: 'scale', outcome: 'lost-reply' });
      return spoilProxmox(target, { ...MOVE, connection: 'lose-reply' }, 1000);
    },
  },
  {
    name: 'commit reply lost',
    hits: 'stored decisions',
    async strike(target) {
      const { toPostgres } = target.replica;
      const { attempts } = await onReply(target, toPostgres, commitOfWrite(), (link) => link.cut());
      return countRecovered(attempts);
    },
  },
  {
    name: 'client connections cut',
    hits: 'stored decisions',
    async strike(target) {
      const { fromClients } = target.replica;
      const isDecision = (chunk: Buffer) => chunk.includes('"createdAt"');
      const { attempts } = await onReply(target, fromClients, isDecision, () =>
        fromClients.cutAll(),
      );
      return countRecovered(attempts);
    },
  },
  {
    name: 'Postgres connections cut',
    hits: 'requests',
    strike: async (target) =>
      countFailed(await inTransaction(target, () => target.replica.toPostgres.cutAll())),
  },
  {
    name: 'kill -9 and restart',
    hits: 'requests',
    aimsAtPoller: true,
    async strike(target) {
      const attempts = await inTransaction(target, () => target.replica.end('SIGKILL'));
      await target.replica.start();
      return countFailed(attempts);
    },
  },
  {
    name: 'Postgres restart',
    hits: 'requests',
    isExclusive: true,
    async strike(target) {
      const attempts = await inTransaction(target, () => target.rig.postgres.stop());
      await startPostgresAgain(target);
      return countFailed(attempts);
    },
  },
  {
    name: 'Postgres crash',
    hits: 'requests acknowledged at that instant',
    isExclusive: true,
    async strike(target) {
      const { toPostgres } = target.replica;
      const crash = () => target.rig.postgres.crash();
      const { attempts, struck } = await onReply(target, toPostgres, commitOfWrite(), crash);
      await struck;
      await startPostgresAgain(target);
      return attempts.length - (await countFailed(attempts));
    },
  },
  {
    name: 'pause and resume',
    hits: 'requests',
    aimsAtPoller: true,
    lasts: true,
    async strike(target) {
      const attempts = await inTransaction(target, () => target.replica.signal('SIGSTOP'));
      await sleep(PAUSE_MS);
      target.replica.signal('SIGCONT');
      return countFailed(attempts);
    },
  },
  {
    name: 'black hole to Postgres',
    hits: 'requests',
    aimsAtPoller: true,
    lasts: true,
    async strike(target) {
      let mend = () => {};
      const attempts = await inTransaction(target, () => {
        mend = target.replica.toPostgres.blackHole();
      });
      await sleep(BLACK_HOLE_MS);
      mend();
      return countFailed(attempts);
    },
  },
  {
    name: 'SIGTERM and restart',
    hits: 'requests drained',
    async strike(target) {
      const { replica } = target;
      const attempts = await inTransaction(target, async () => {
        void replica.end('SIGTERM');
        await sleep(200);
      });
      const code = await replica.exited;
      if (code !== 0) replica.mishaps.push(`${replica.name} ended with ${code} on SIGTERM`);
      await replica.start();
      return attempts.length - (await countFailed(attempts));
    },
  },
];
