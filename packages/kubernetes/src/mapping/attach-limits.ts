// A node can attach only so many volumes of a CSI driver. The engine checks that like any other resource.
import { groupBy } from '@berth/connector-kit';
import type { Amounts, NodeInput, PoolInput } from '@berth/sdk';
import { qualifiedName, type PodObject, type VolumeObject } from '../api/objects.js';
import { boundVolumes, claimsOf, listOf, type Storage } from './claims.js';
import { shorten } from './names.js';

const NO_LIMIT = 1_000_000;
/** The smallest nodes in common use attach this many, so no limit matters for a cluster with no more. */
const ALWAYS_ATTACHABLE = 4;
/** The drivers that have taken over the kinds of volume which were once built in. */
const SUCCESSORS = Object.entries({
  awsElasticBlockStore: 'ebs.csi.aws.com',
  azureDisk: 'disk.csi.azure.com',
  cinder: 'cinder.csi.openstack.org',
  gcePersistentDisk: 'pd.csi.storage.gke.io',
  vsphereVolume: 'csi.vsphere.vmware.com',
});

export const withoutAttachLimits = (why: string) =>
  `The limits on a node's attached volumes are not checked, because ${why}`;

const driverOf = ({ spec }: VolumeObject) =>
  spec.csi?.driver ?? SUCCESSORS.find(([source]) => source in spec)?.[1];

const amounts = (drivers: readonly string[], amountOf: (driver: string) => number): Amounts =>
  Object.fromEntries(
    drivers.map((one) => [shorten(`attachable-volumes-csi-${one}`), amountOf(one)]),
  );

/** By claim, the driver that has its volume or is to make it. */
function driversOfClaims(storage: Storage): Map<string, string | undefined> {
  const volumes = boundVolumes(storage);
  const classes = new Map(listOf(storage.storageClasses).map((one) => [one.metadata.name, one]));
  return new Map(
    listOf(storage.claims).map(({ metadata, spec }) => {
      const volume = volumes.get(qualifiedName(metadata));
      const driver = volume
        ? driverOf(volume)
        : classes.get(spec?.storageClassName ?? '')?.provisioner;
      return [qualifiedName(metadata), driver];
    }),
  );
}

export class AttachLimits {
  readonly #driverOfClaim: ReadonlyMap<string, string | undefined>;
  /** By driver, the claims that pods use. */
  readonly #used: ReadonlyMap<string | undefined, readonly string[]>;
  /** By driver, and then by node. A driver that has no limit or no use is left out. */
  readonly #limits = new Map<string, Map<string, number>>();
  readonly #unreadable: string | undefined;

  constructor(storage: Storage, pods: readonly PodObject[]) {
    const { csiNodes = [] } = storage;
    this.#driverOfClaim = driversOfClaims(storage);
    this.#used = groupBy([...new Set(pods.flatMap(claimsOf))], (one) =>
      this.#driverOfClaim.get(one),
    );
    this.#unreadable = 'unreadable' in csiNodes ? csiNodes.unreadable : undefined;
    for (const { metadata, spec } of listOf(csiNodes)) {
      for (const { name, allocatable: { count } = { count: undefined } } of spec?.drivers ?? []) {
        if (count === undefined || !this.#used.has(name)) continue;
        const byNode = this.#limits.get(name) ?? new Map<string, number>();
        this.#limits.set(name, byNode.set(metadata.name, count));
      }
    }
  }

  /** A volume that two pods of a node share counts twice, which errs toward less room. */
  neededBy(pod: PodObject): Amounts {
    const drivers = this.#driversOf(pod).filter((driver) => this.#limits.has(driver));
    return amounts(drivers, (driver) => drivers.filter((one) => one === driver).length);
  }

  uncheckedOf(pod: PodObject): string[] {
    const mayRunOut = (driver: string) => this.#used.get(driver)!.length > ALWAYS_ATTACHABLE;
    return this.#unreadable !== undefined && this.#driversOf(pod).some(mayRunOut)
      ? [shorten(`limits on attached volumes (${this.#unreadable})`)]
      : [];
  }

  /** As for the scheduler, a node that states no limit has none. */
  onNode(node: NodeInput): NodeInput {
    const limitOf = (driver: string) => this.#limits.get(driver)!.get(node.id) ?? NO_LIMIT;
    return { ...node, extra: { ...node.extra, ...amounts([...this.#limits.keys()], limitOf) } };
  }

  /** A new node attaches as few as any node of its flavor does, or without one, as any node of the cluster. */
  onFlavors(pools: readonly PoolInput[], nodes: readonly NodeInput[]): PoolInput[] {
    const byFlavor = groupBy(nodes, ({ flavorId }) => flavorId);
    const leastOf = (flavorId: string, driver: string) => {
      const byNode = this.#limits.get(driver)!;
      const own = (byFlavor.get(flavorId) ?? []).flatMap(({ id }) => byNode.get(id) ?? []);
      return Math.min(...(own.length > 0 ? own : byNode.values()));
    };
    return pools.map((pool) => ({
      ...pool,
      flavors: pool.flavors?.map((flavor) => ({
        ...flavor,
        extra: {
          ...flavor.extra,
          ...amounts([...this.#limits.keys()], (driver) => leastOf(flavor.id, driver)),
        },
      })),
    }));
  }

  #driversOf(pod: PodObject): string[] {
    return [...new Set(claimsOf(pod))].flatMap((claim) => this.#driverOfClaim.get(claim) ?? []);
  }
}
