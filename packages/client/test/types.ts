// Checked by `npm run typecheck`, against the built package. Never run.
import type { BerthClient, Outcome, PlaceInput, ReservationStatus } from '@berth/client';
import { expectTypeOf } from 'vitest';

declare const berth: BerthClient;
declare const input: PlaceInput;

expectTypeOf(
  await berth.query({
    cluster: { __args: { id: 'lab' }, labels: true, error: false, nodes: { id: true, zone: true } },
    strategies: { optionsSchema: true },
  }),
).toEqualTypeOf<{
  cluster: { labels: Record<string, string>; nodes: { id: string; zone: string | null }[] } | null;
  strategies: { optionsSchema: unknown }[];
}>();

const { decision } = await berth.query({
  decision: {
    __args: { id: '1' },
    __typename: true,
    outcome: true,
    on_PlaceDecision: { placements: { nodeId: true } },
  },
});
if (decision?.__typename === 'PlaceDecision') {
  expectTypeOf(decision).toEqualTypeOf<{
    __typename: 'PlaceDecision';
    outcome: Outcome;
    placements: { nodeId: string }[];
  }>();
} else if (decision?.__typename === 'ScaleInDecision') {
  expectTypeOf(decision).toEqualTypeOf<{ __typename: 'ScaleInDecision'; outcome: Outcome }>();
}

for await (const { actionChanged } of berth.subscribe({
  actionChanged: { __args: { clusterId: 'lab' }, __scalar: true, on_NodeOrder: { __scalar: true } },
})) {
  expectTypeOf(actionChanged.rationale).toEqualTypeOf<string>();
  expectTypeOf(actionChanged).not.toHaveProperty('history');
  if (actionChanged.__typename === 'NodeOrder') expectTypeOf(actionChanged.count).toBeNumber();
  if (actionChanged.__typename === 'Migration') {
    expectTypeOf(actionChanged).not.toHaveProperty('toNodeId');
  }
}

expectTypeOf(await berth.mutate({ place: { __args: { input }, id: true } })).toEqualTypeOf<{
  place: { id: string };
}>();
await berth.mutate({
  putInventory: { __args: { clusterId: 'lab', inventory: { nodes: [{ id: 'a' }] } }, id: true },
});
await berth.mutate({
  patchInventory: {
    __args: { clusterId: 'lab', base: 'v', upsert: { nodes: [] }, remove: { workloads: ['1'] } },
    inventoryVersion: true,
  },
});
const workload = { name: 'web', cpuCores: 1, memoryMiB: 512, labels: { tier: 'web' } };
await berth.query({ preview: { __args: { input: { workloads: [workload] } }, id: true } });

const placed = await berth.place(input);
expectTypeOf(placed.placements[0]!.reservation!.status).toEqualTypeOf<ReservationStatus>();
expectTypeOf(placed.placements[0]!).not.toHaveProperty('candidates');

// @ts-expect-error A misspelt field, beside a real one.
await berth.query({ clusters: { id: true, nodes: { id: true, zome: true } } });
// @ts-expect-error A missing argument.
await berth.query({ cluster: { id: true } });
// @ts-expect-error A misspelt input field.
await berth.mutate({ place: { __args: { input: { workloads: [], tennant: 'a' } }, id: true } });
// @ts-expect-error An id is text.
await berth.confirm({ id: 'r', workloadId: 101 });
