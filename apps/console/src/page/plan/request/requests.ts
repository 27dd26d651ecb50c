// How each kind of plan is asked for, by its name in the address.
import type { DecisionKind } from '@berth/client';
import type { PlanChoices } from '../../api/plan-choices';
import type { Field, Values } from './fields';

export interface Request {
  readonly kind: Exclude<DecisionKind, 'PLACE'>;
  readonly mutation: string;
  /** Of its button. */
  readonly label: string;
  readonly title: string;
  readonly purpose: string;
  /** It takes a strategy that answers this question. */
  readonly strategiesOf?: (values: Values) => DecisionKind | undefined;
  /** Why a cluster has no use for it, if it has none. */
  readonly obstacle?: (cluster: PlanChoices) => string | false;
  readonly fields: readonly Field[];
}

const POLICY = "The policy's";
const MOVES = { control: 'number', rules: { whole: true, min: 0, max: 1000 } } as const;
const COUNT = { control: 'number', rules: { whole: true, min: 1 }, initial: '1' } as const;
const LIMIT = { control: 'number', rules: { whole: true, min: 0 }, whenEmpty: POLICY } as const;

const named = (ids: readonly string[]) => [...new Set(ids)].map((id) => ({ value: id, label: id }));
const storagesOf = ({ storages }: PlanChoices) => named(storages.map(({ id }) => id));
const flavorsOf = ({ pools }: PlanChoices, { pool }: Values) =>
  pools.find(({ id }) => id === pool)?.flavors ?? [];
const either = (yes: string, no: string) => () => [
  { value: 'true', label: yes },
  { value: 'false', label: no },
];

const POOL: Field = {
  param: 'pool',
  key: 'poolId',
  label: 'Pool',
  control: 'choice',
  choices: ({ pools }) => named(pools.map(({ id }) => id)),
  whenEmpty: 'Any',
};

const rebalance: Request = {
  kind: 'REBALANCE',
  mutation: 'rebalance',
  label: 'Rebalance',
  title: 'Plan a rebalance',
  purpose: 'Move workloads to even out the load.',
  strategiesOf: () => 'REBALANCE',
  fields: [
    { ...MOVES, param: 'moves', key: 'maxMigrations', label: 'Most moves', whenEmpty: POLICY },
    {
      param: 'threshold',
      key: 'threshold',
      label: 'Only above an imbalance of',
      description: '0 is even, and 1 is all on one node.',
      control: 'number',
      // A strategy with an objective of its own may go above 1, so the server judges that.
      rules: { min: 0 },
      whenEmpty: POLICY,
    },
  ],
};

const evacuate: Request = {
  kind: 'EVACUATE',
  mutation: 'evacuate',
  label: 'Evacuate',
  title: 'Plan an evacuation',
  purpose: 'Cordon nodes, and move everything off them.',
  strategiesOf: () => 'EVACUATE',
  fields: [
    {
      param: 'nodes',
      key: 'nodeIds',
      label: 'Nodes to empty',
      description: 'Everything on them moves, stopped workloads included.',
      control: 'nodes',
    },
  ],
};

const maintain: Request = {
  kind: 'MAINTAIN',
  mutation: 'maintain',
  label: 'Maintain',
  title: 'Plan a maintenance',
  purpose: 'Empty nodes one at a time, and hand each over for patching.',
  strategiesOf: () => 'EVACUATE',
  fields: [
    {
      param: 'nodes',
      key: 'nodeIds',
      label: 'Nodes to service',
      description: 'They are taken in this order. At most 200.',
      control: 'nodes',
      whenEmpty: 'All, in an order that Berth chooses',
    },
    {
      param: 'may-stay',
      key: 'mayStay',
      label: 'May stay, if they cannot move',
      description: 'Berth leaves them as they are. A reboot takes them down.',
      control: 'workloads',
      whenEmpty: 'No workload',
    },
    {
      param: 'may-shut-down',
      key: 'mayShutDown',
      label: 'May be shut down, if they cannot move',
      description: 'They are started again once their node is back.',
      control: 'workloads',
      whenEmpty: 'No workload',
    },
    {
      param: 'reboot',
      key: 'reboot',
      label: 'Each node will be rebooted',
      description: 'A node then counts as back only once it has restarted.',
      control: 'flag',
    },
    {
      param: 'allow-refill',
      key: 'allowRefill',
      label: "Hand a node over although the backend's own balancer could refill it",
      description: 'The service then has to prevent that.',
      control: 'flag',
    },
    {
      param: 'resume',
      key: 'resume',
      label: 'Resume the last maintenance',
      description: 'The nodes that it has serviced are left out, and its settings are kept.',
      control: 'flag',
    },
  ],
};

const balanceStorage: Request = {
  kind: 'BALANCE_STORAGE',
  mutation: 'balanceStorage',
  label: 'Balance storage',
  title: 'Plan disk moves',
  purpose: 'Move disks to bring storages under their limits, or to empty one.',
  obstacle: (cluster) =>
    storagesOf(cluster).length < 2 && 'This cluster has no second storage to move a disk to.',
  fields: [
    {
      param: 'empty',
      key: 'emptyStorageId',
      label: 'Storage to empty',
      control: 'choice',
      choices: storagesOf,
      whenEmpty: 'None: balance them all',
    },
    {
      param: 'on',
      key: 'nodeId',
      label: 'For a local storage, only on',
      control: 'choice',
      choices: ({ nodes }) => nodes.map(({ id, name }) => ({ value: id, label: name })),
      whenEmpty: 'Every node',
      within: 'empty',
    },
    {
      param: 'to',
      key: 'toStorageIds',
      label: 'Storages that may take disks',
      control: 'storages',
      whenEmpty: 'Any that is like the source',
    },
    {
      param: 'limit',
      key: 'limit',
      label: 'Limit',
      description: 'How full a storage may be. 0.8 is 80%.',
      control: 'number',
      rules: { min: 0, max: 1 },
      whenEmpty: POLICY,
    },
    { ...MOVES, param: 'moves', key: 'maxMoves', label: 'Most moves', whenEmpty: POLICY },
  ],
};

const scaleIn: Request = {
  kind: 'SCALE_IN',
  mutation: 'scaleIn',
  label: 'Scale in',
  title: 'Plan a scale-in',
  purpose: 'Choose nodes to drain and remove.',
  strategiesOf: () => 'SCALE_IN',
  fields: [
    { ...COUNT, param: 'count', key: 'count', label: 'Nodes to remove' },
    POOL,
    {
      param: 'fit',
      key: 'requireFit',
      label: 'Their work',
      control: 'either',
      choices: either('Must fit on the nodes that stay', 'Need not fit'),
      whenEmpty: 'As the policy says',
    },
  ],
};

const scaleOut: Request = {
  kind: 'SCALE_OUT',
  mutation: 'scaleOut',
  label: 'Scale out',
  title: 'Plan a scale-out',
  purpose: 'Order nodes for the work that waits, or by name.',
  strategiesOf: ({ pool }) => (pool ? undefined : 'SCALE_OUT'),
  obstacle: ({ pools }) =>
    pools.every(({ flavors }) => flavors.length === 0) &&
    'This cluster has no pool with a flavor to order.',
  fields: [
    {
      param: 'pool',
      key: 'manual.poolId',
      label: 'What to order',
      control: 'choice',
      choices: ({ pools }) =>
        pools
          .filter(({ flavors }) => flavors.length > 0)
          .map(({ id }) => ({ value: id, label: `Nodes of my choice, for pool ${id}` })),
      whenEmpty: 'Nodes for the pending workloads',
    },
    {
      param: 'flavor',
      key: 'manual.flavorId',
      label: 'Flavor',
      control: 'choice',
      choices: (cluster, values) => named(flavorsOf(cluster, values).map(({ id }) => id)),
      within: 'pool',
    },
    {
      param: 'zone',
      key: 'manual.zone',
      label: 'Zone',
      control: 'choice',
      choices: (cluster, values) =>
        named(
          flavorsOf(cluster, values).flatMap(
            ({ id, zone }) => (id === values.flavor && zone) || [],
          ),
        ),
      whenEmpty: "Spread over the flavor's zones",
      within: 'flavor',
    },
    {
      ...COUNT,
      param: 'count',
      key: 'manual.count',
      label: 'Nodes to add',
      description: 'An order by name keeps to limits, ignores cooldowns and has no fallback.',
      within: 'pool',
    },
  ],
};

const consolidate: Request = {
  kind: 'CONSOLIDATE',
  mutation: 'consolidate',
  label: 'Consolidate',
  title: 'Plan a consolidation',
  purpose: 'Find the cheapest fleet that holds the work.',
  fields: [
    POOL,
    {
      param: 'replace',
      key: 'replace',
      label: 'Cheaper nodes',
      control: 'either',
      choices: either('May be ordered to replace others', 'May not be ordered: only remove'),
      whenEmpty: 'As the policy says',
    },
    { ...LIMIT, param: 'max-nodes', key: 'maxNodes', label: 'Most nodes to remove' },
    { ...LIMIT, param: 'max-workloads', key: 'maxWorkloads', label: 'Most workloads to disturb' },
  ],
};

export const REQUESTS = {
  rebalance,
  evacuate,
  maintain,
  'balance-storage': balanceStorage,
  'scale-in': scaleIn,
  'scale-out': scaleOut,
  consolidate,
};

export type PlanName = keyof typeof REQUESTS;
export const PLAN_NAMES = Object.keys(REQUESTS) as PlanName[];
