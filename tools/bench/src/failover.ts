// The failover verdict on small, nearly full clusters, against the exact solver HiGHS.
import { Dice } from '@berth/testkit';
import { findingsIn } from './findings.js';
import { runSolver } from './solver.js';
import { verdict } from './timing.js';

const CLUSTERS = 200;
const MAX_WRONGLY_UNSAFE = 0.01;
const SOLVER_SECONDS = 20;
const GiB = 1024;

interface Guest {
  readonly node: number;
  /** Of CPU and memory. */
  readonly sizes: readonly [number, number];
  readonly rack?: number;
  readonly apart?: number;
}

interface Case {
  readonly totals: readonly Guest['sizes'][];
  readonly guests: readonly Guest[];
  /** CPU counts too, as on a container scheduler. */
  readonly byRequests: boolean;
}

const sum = (guests: readonly Guest[], at: number) =>
  guests.reduce((total, { sizes }) => total + sizes[at]!, 0);

/** Filled to between 90% and 101% of what is left without the largest node, so that most verdicts are close. */
function generate(seed: number): Case {
  const dice = new Dice(seed);
  const totals = Array.from({ length: dice.whole(3, 8) }, () => {
    const gib = dice.pick([128, 192, 256]);
    return [gib / 4, gib] as const;
  });
  const gibs = totals.map(([, gib]) => gib);
  const wanted = (gibs.reduce((a, b) => a + b) - Math.max(...gibs)) * dice.between(0.9, 1.01);
  const [byRequests, hasRoundSizes] = [dice.chance(0.3), dice.chance(0.5)];
  const guests: Guest[] = [];
  for (let tries = 0; tries < 400; tries++) {
    const node = dice.whole(0, totals.length - 1);
    const gib = hasRoundSizes
      ? dice.pick([2, 4, 4, 8, 8, 12, 16, 16, 24, 32, 48])
      : dice.whole(4, 36);
    const guest: Guest = {
      node,
      sizes: [Math.max(1, Math.round(gib * dice.between(0.1, 0.35))), gib],
      ...(dice.chance(0.04) && { rack: node % 2 }),
      ...(dice.chance(0.15) && { apart: dice.whole(0, totals.length) }),
    };
    const here = guests.filter((other) => other.node === node);
    const fits = [0, 1].every((at) => sum([...here, guest], at) <= totals[node]![at]!);
    const isApart = guest.apart === undefined || here.every(({ apart }) => apart !== guest.apart);
    if (fits && isApart && sum(guests, 1) + gib <= wanted) guests.push(guest);
  }
  return { totals, guests, byRequests };
}

function inventoryOf({ totals, guests }: Case) {
  return {
    nodes: totals.map(([cpuCores, gib], node) => ({
      id: `n${node}`,
      cpuCores,
      memoryMiB: gib * GiB,
      labels: { rack: String(node % 2) },
    })),
    workloads: guests.map(({ node, sizes: [cpuCores, gib], rack, apart }, at) => ({
      id: `w${at}`,
      nodeId: `n${node}`,
      cpuCores,
      memoryMiB: gib * GiB,
      nodeSelector: rack === undefined ? undefined : { rack: String(rack) },
      affinity: apart === undefined ? [] : [{ group: `g${apart}`, mode: 'apart' }],
    })),
  };
}

/** Undefined when the solver runs out of time. */
async function survives({ totals, guests, byRequests }: Case, lost: number) {
  const on = (node: number) => guests.filter((guest) => guest.node === node);
  const own = on(lost);
  if (own.length === 0) return true;
  const nodes = [...totals.keys()].filter((node) => node !== lost);
  const onNode = (node: number, amountOf: (guest: Guest) => number, total: number) =>
    `${own.map((guest, at) => `+${amountOf(guest)} x${at}_${node}`).join(' ')} <= ${on(node).reduce((left, guest) => left - amountOf(guest), total)}`;
  const rows = [
    ...own.map((_, at) => `${nodes.map((node) => `+ x${at}_${node}`).join(' ')} = 1`),
    ...nodes.flatMap((node) => [
      ...(byRequests ? [0, 1] : [1]).map((at) =>
        onNode(node, ({ sizes }) => sizes[at]!, totals[node]![at]!),
      ),
      ...own.flatMap(({ apart, rack }, at) => [
        ...(apart === undefined ? [] : [onNode(node, (guest) => Number(guest.apart === apart), 1)]),
        ...(rack === undefined || rack === node % 2 ? [] : [`x${at}_${node} = 0`]),
      ]),
    ]),
  ];
  const variables = own.flatMap((_, at) => nodes.map((node) => `x${at}_${node}`));
  const model = [
    'Minimize',
    `0 ${variables[0]}`,
    'Subject To',
    ...rows.map((row, at) => `r${at}: ${row}`),
    'Binary',
    ...variables,
    'End',
  ];
  const text = await runSolver(model.join('\n'), SOLVER_SECONDS);
  return /^Optimal$/m.test(text)
    ? true
    : /^Model status\nInfeasible$/m.test(text)
      ? false
      : undefined;
}

export async function benchFailover(firstSeed = 1): Promise<void> {
  const counts = { safe: 0, unsafe: 0, unsolved: 0, wronglySafe: 0, wronglyUnsafe: 0 };
  const misjudged = new Set<number>();
  for (let seed = firstSeed; seed < firstSeed + CLUSTERS; seed++) {
    const one = generate(seed);
    const findings = await findingsIn(
      inventoryOf(one),
      one.byRequests ? { fit: { by: 'requests' } } : {},
    )();
    for (const node of one.totals.keys()) {
      const saysSafe = !findings.some(
        ({ code, nodeId }) => code === 'NO_FAILOVER' && nodeId === `n${node}`,
      );
      const isSafe = await survives(one, node);
      counts[isSafe === undefined ? 'unsolved' : isSafe ? 'safe' : 'unsafe']++;
      if (isSafe !== !saysSafe) continue;
      counts[saysSafe ? 'wronglySafe' : 'wronglyUnsafe']++;
      misjudged.add(seed);
    }
  }
  const { safe, unsafe, unsolved, wronglySafe, wronglyUnsafe } = counts;
  console.log(
    `${CLUSTERS} clusters: ${safe} losses are survivable, ${unsafe} are not, and ${unsolved} were not solved`,
  );
  console.log(`Wrongly safe: ${wronglySafe} ${verdict(wronglySafe === 0)}`);
  console.log(
    `Wrongly unsafe: ${wronglyUnsafe}, in ${misjudged.size} clusters ${verdict(misjudged.size <= CLUSTERS * MAX_WRONGLY_UNSAFE)}`,
  );
}
