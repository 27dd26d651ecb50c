import { expect, it } from 'vitest';
import { apart, guest, rules, together } from './support/builders.js';
import { flavor, fresh, pod, poolOf } from './support/pools.js';
import { bought, scaling } from './support/scaling.js';

const pools = poolOf(flavor('f'));
const of = (tenant, cpuCores, rule) => pod(tenant, cpuCores, { tenant, ...rules(rule) });

it("two tenants' groups of one name are neither kept apart nor together", async () => {
  const plan = (...pending) => scaling({ pools, pending }).scaleOut();
  expect(bought(await plan(of('acme', 1, apart('db')), of('globex', 1, apart('db'))))).toEqual([
    '1 f',
  ]);
  expect(
    bought(await plan(of('acme', 3, together('db')), of('globex', 3, together('db')))),
  ).toEqual(['2 f']);
});

it("a workload keeps apart from its own tenant's members, and from no other's", async () => {
  const inventory = {
    pools,
    nodes: [fresh('a')],
    workloads: [guest('1', 'a', { tenant: 'acme', ...rules(apart('db')) })],
  };
  const workloads = [pod('new', 1, rules(apart('db')))];
  const ask = async (tenant) => bought(await scaling(inventory).scaleOut({ tenant, workloads }));
  expect([await ask('acme'), await ask('globex')]).toEqual([['1 f'], []]);
  const pending = [of('acme', 1, apart('db'))];
  expect(bought(await scaling({ ...inventory, pending }).scaleOut())).toEqual(['1 f']);
});
